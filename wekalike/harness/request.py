"""Dividing a classifier command line between the harness and the scheme."""

from dataclasses import dataclass

from wekalike.discovery.registry import find
from wekalike.errors import OptionError, did_you_mean
from wekalike.harness.options import ClassifierRun
from wekalike.learners.classifier import Classifier
from wekalike.options.words import OptionList, split_options
from wekalike.scheme.parsing import UnknownFlagError, take_values, weka_words

_SHARED = ("metric", "positive", "group", "time")
_JAVA_ONLY = {"-z": "prints Java source", "-xml": "reads Java's XML options"}


@dataclass(frozen=True)
class Request:
    run: ClassifierRun
    scheme_class: type[Classifier] | None
    """None if a saved model is to say what it is."""
    scheme_words: list[str]

    def scheme(self) -> Classifier:
        """A scheme that tunes gets the general options that it has too, unless it has its own."""
        scheme = build_scheme(self.scheme_class, self.scheme_words)
        unset = (
            key for key in _SHARED if getattr(self.run, key) and vars(scheme).get(key, "") is None
        )
        shared = {key: getattr(self.run, key) for key in unset}
        return scheme.replace(**shared) if shared else scheme


def build_scheme(scheme_class: type[Classifier] | None, words: list[str]) -> Classifier:
    if scheme_class is None:
        raise OptionError(
            "Name a scheme, as in `wekalike J48 -t data.arff`. `wekalike -h` lists the commands."
        )
    try:
        return scheme_class.from_options(words)
    except UnknownFlagError as error:
        raise _with_general_hint(error) from None


def parse_request(scheme_class: type[Classifier] | None, words: list[str]) -> Request:
    """The harness takes its options first. Without `scheme_class`, `-W` names the scheme."""
    options = OptionList(words)
    values = take_values(ClassifierRun, options)
    for flag, purpose in _JAVA_ONLY.items():
        if options.take_flag(flag):
            raise OptionError(f"{flag} {purpose}, which wekalike does not do.")
    if scheme_class is None:
        scheme_class, options = take_named_scheme(options)
    scheme_words = options.leftovers()
    if scheme_class is not None:
        if all(bound.flag != "-i" for bound in scheme_class.declared_options()):
            options.take_flag("-i")  # Old scripts ask for what is now always printed.
        scheme_words = weka_words(scheme_class, options.leftovers())
    if values.keys().isdisjoint({"training_file", "load_file"}):
        build_scheme(scheme_class, scheme_words)  # This explains a -t that stands behind --.
    return Request(ClassifierRun(**values), scheme_class, scheme_words)


def take_named_scheme(options: OptionList) -> tuple[type[Classifier] | None, OptionList]:
    """Read `-W NAME [options] [-- options]`; return that scheme and its own list."""
    spec = split_options(options.take_value("-W") or "")
    tail = options.take_tail()
    head = options.leftovers()
    if not spec:  # The name may also stand alone: `-t data.arff J48`, or `-t data.arff -- J48`.
        words = [*head, "--", *tail] if head and tail else head + tail
        if not words or words[0].startswith("-"):
            return None, OptionList(words)
        return find(words[0], Classifier), OptionList(words[1:])
    head = spec[1:] + head
    tail_is_deeper = head and tail and ("-W" in head or not tail[0].startswith("-"))
    words = [*head, "--", *tail] if tail_is_deeper else head + tail
    return find(spec[0], Classifier), OptionList(words)


def _with_general_hint(error: UnknownFlagError) -> OptionError:
    flags = [bound.flag for bound in ClassifierRun.declared_options()]
    word = error.word or ""
    hint = did_you_mean(word, flags) if len(word) > 2 else ""
    if word in flags:
        hint = " General options go once, before the first --."
    return UnknownFlagError(error.refusal, hint, word) if hint else error
