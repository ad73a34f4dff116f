"""Whether one WEKA call will work, judged from its words alone."""

import enum
import itertools
import re
from dataclasses import dataclass, field

from wekalike.discovery.registry import find
from wekalike.errors import OptionError, WekalikeError
from wekalike.porting.calls import Call
from wekalike.porting.variables import UNKNOWN, readable
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import kind_of
from wekalike.scheme.parsing import UnknownFlagError


class Outlook(enum.Enum):
    WORKS = "will work"
    FAILS = "will not work"
    UNKNOWN = "cannot tell"


@dataclass
class Verdict:
    outlook: Outlook
    words: list[str]
    """The call without `weka.Run` and the like."""
    notes: list[str] = field(default_factory=list)
    python: str | None = None


def judge(call: Call, saved_models: set[str]) -> Verdict:
    """`saved_models` are the files that the script writes with `-d`."""
    words = call.words
    if words[0] in ("weka.Run", "weka.classifiers.Evaluation") and len(words) > 1:
        words = list(itertools.dropwhile(lambda word: word.startswith("-"), words[1:])) or words
    if UNKNOWN.search(words[0]):
        return Verdict(Outlook.UNKNOWN, words, [f"The class is in {readable(words[0])}."])
    verdict = Verdict(Outlook.WORKS, words)
    try:
        scheme = find(words[0], Scheme)
        if not call.is_whole:
            note = "wekalike has this class; the rest of the call is put together elsewhere."
            return Verdict(Outlook.UNKNOWN, words, [note])
        verdict.python = _check_known_words(scheme, words[1:], verdict.notes)
    except WekalikeError as error:
        return Verdict(Outlook.FAILS, words, [readable(str(error))])
    verdict.notes += _cautions(scheme, call, saved_models)
    return verdict


def _check_known_words(scheme: type[Scheme], words: list[str], notes: list[str]) -> str | None:
    """Check the call, leaving out each variable that stands in the way, with its flag."""
    while True:
        try:
            return kind_of(scheme).as_python(scheme, words)
        except OptionError as error:
            blamed = _blamed_words(error, words)
            if blamed is None:
                raise
            notes.append(f"Not checked, nor in the Python: {readable(' '.join(words[blamed]))}")
            words = words[: blamed.start] + words[blamed.stop :]


def _blamed_words(error: OptionError, words: list[str]) -> slice | None:
    variable = UNKNOWN.search(error.word or "")
    for place, word in enumerate(words):
        if variable and variable[0] in word:
            follows_flag = place > 0 and re.match(r"-[a-zA-Z]", words[place - 1])
            is_value = follows_flag and not isinstance(error, UnknownFlagError)
            return slice(place - 1 if is_value else place, place + 1)
    return None


def _cautions(scheme: type[Scheme], call: Call, saved_models: set[str]) -> list[str]:
    pairs = itertools.pairwise(call.words)
    loaded = [file for flag, file in pairs if flag in ("-l", "-serialized")]
    if scheme.full_name() == "weka.experiment.Experiment":
        notes = [
            f"{readable(setup)} must be XML, not Java's own format. It is not checked here: "
            "the same call without -r does that."
            for setup in loaded
        ]
    else:
        notes = [
            f"{readable(model)} must be a wekalike model: one that WEKA saved has to be trained "
            "again."
            for model in loaded
            if model not in saved_models
        ]
    notes += [
        f"`wekalike exec` replaces only the java on the PATH: write java for {readable(word)}."
        for word in call.launcher
        if word.endswith("/java")
    ]
    return notes
