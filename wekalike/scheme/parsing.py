"""From option words or keywords to a scheme."""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any, TypeVar

from wekalike.discovery.registry import find
from wekalike.errors import LimitError, OptionError, did_you_mean
from wekalike.limits import MAX_NESTING
from wekalike.options.codecs import FILE, Codec
from wekalike.options.option import BoundOption, Option
from wekalike.options.words import OptionList
from wekalike.scheme.base import Scheme

SchemeT = TypeVar("SchemeT", bound=Scheme)

_depth = ContextVar("nesting depth", default=0)


class UnknownFlagError(OptionError):
    """A word that no option of a scheme took."""

    def __init__(self, refusal: str, hint: str = "", word: str = "") -> None:
        super().__init__(refusal + hint)
        self.refusal, self.word = refusal, word


def parse_options(cls: type[SchemeT], words: Iterable[str]) -> SchemeT:
    """Build a scheme from words that must all be its own."""
    with _one_level_deeper():
        options = OptionList(_name_base_with_flag(cls, list(words)))
        values = take_values(cls, options)
    if leftovers := options.leftovers():
        raise _refusal(cls, leftovers)
    return cls(**values)


def take_values(cls: type[Scheme], options: OptionList) -> dict[str, Any]:
    """Take the options that `cls` declares out of a list, and return them by keyword."""
    values: dict[str, Any] = {}
    value: Any
    # Switches go last, so that a value which looks like one stays a value.
    for bound in sorted(cls.declared_options(), key=lambda bound: bound.is_switch):
        if bound.is_switch:
            value = options.take_flag(bound.flag) or None
        elif bound.option.takes_tail:
            value = _take_base(bound, options)
        elif bound.repeats:
            value = [_read(cls, bound, word) for word in options.take_values(bound.flag)] or None
        else:
            word = options.take_value(bound.flag)
            value = None if word is None else _read(cls, bound, word)
        if value is not None:
            values[bound.keyword] = value
    return values


def weka_words(cls: type[Scheme], words: list[str]) -> list[str]:
    """Respell what only wekalike understands (`-- MLP`, `-W C4.5`) as WEKA would want it."""
    bound = _base_option(cls)
    if bound is None:
        return words
    words = _name_base_with_flag(cls, words)
    head_size = words.index("--") if "--" in words else len(words)
    head, tail = words[:head_size], words[head_size + 1 :]
    if bound.flag not in head[:-1] or not head[place := head.index(bound.flag) + 1]:
        return words
    base = find(head[place], bound.value_type)
    if not base.full_name().endswith(head[place]):
        head[place] = base.full_name()
    with _one_level_deeper():
        return [*head, "--", *weka_words(base, tail)] if head_size < len(words) else head


def checked_values(cls: type[Scheme], given: Mapping[str, Any]) -> dict[str, Any]:
    """A value for every option: those given, checked, and defaults for the rest."""
    values = checked_changes(cls, given)
    for bound in cls.declared_options():
        if bound.keyword not in values:
            default = bound.default
            if default is dataclasses.MISSING:
                raise missing(cls.__name__, f"{bound.flag} ({bound.keyword})", bound.option.help)
            values[bound.keyword] = bound.convert(default)
    return values


def checked_changes(cls: type[Scheme], given: Mapping[str, Any]) -> dict[str, Any]:
    declared = cls.options_by_keyword()
    values = {}
    for keyword, value in given.items():
        if keyword not in declared:
            hint = did_you_mean(keyword, declared)
            raise TypeError(f"{cls.__name__} has no option {keyword!r}.{hint}")
        try:
            values[keyword] = declared[keyword].convert(value)
        except OptionError as error:
            raise _located(cls, declared[keyword], error) from None
    return values


def _read(cls: type[Scheme], bound: BoundOption, word: str) -> Any:
    try:
        return bound.codec.parse(word)
    except OptionError as error:
        error.word = error.word or word  # A nested scheme names its own.
        raise _located(cls, bound, error) from None


def _take_base(bound: BoundOption, options: OptionList) -> Scheme | None:
    name = options.take_value(bound.flag)
    tail = options.take_tail()
    if name is not None:
        base: type[Scheme] = find(name, bound.value_type)
    elif any(tail):
        base = type(bound.default)
    else:
        return None
    return base.from_options(tail)


def _base_option(cls: type[Scheme]) -> BoundOption | None:
    return next((bound for bound in cls.declared_options() if bound.option.takes_tail), None)


def _name_base_with_flag(cls: type[Scheme], words: list[str]) -> list[str]:
    """Turn `MLP -H 5` and `-I 20 -- MLP -H 5` into the forms with `-W`."""
    bound = _base_option(cls)
    if bound is None:
        return words
    head_size = words.index("--") if "--" in words else len(words)
    head, tail = words[:head_size], words[head_size + 1 :]
    first = next((place for place, word in enumerate(head) if word), None)
    if first is not None and _is_bare(head[first]) and not _is_data_file(head[first]):
        head, (name, *tail) = [], words[first:]
    elif bound.flag not in head and tail and _is_bare(tail[0]):
        name, *tail = tail
    else:
        return words
    head += [bound.flag, find(name, bound.value_type).full_name()]
    return [*head, "--", *tail] if any(tail) else head


def _is_bare(word: str) -> bool:
    return bool(word) and not word.startswith("-")


def read_value(option: Option, codec: Codec, word: str) -> Any:
    """The value of an option that no scheme declares."""
    try:
        value = codec.convert(codec.parse(word))
        option.check_range(value)
    except OptionError as error:
        raise _labelled(option.flag, error) from None
    return value


def _located(cls: type[Scheme], bound: BoundOption, error: OptionError) -> OptionError:
    return _labelled(cls.option_label(bound), error)


def _labelled(label: str, error: OptionError) -> OptionError:
    reason = str(error)
    ending = "" if reason.endswith((".", "?")) else "."
    labelled = OptionError(f"{label}: {reason}{ending}")
    labelled.word = error.word
    return labelled


def missing(owner: str, wanted: str, help: str) -> OptionError:
    """The refusal of a scheme or a subcommand that lacks a required option or argument."""
    meaning = help[:1].lower() + help[1:] if help[1:2] == help[1:2].lower() else help
    return OptionError(f"{owner} needs {wanted}: {meaning}")


def unknown_word(owner: str, word: str, flags: Iterable[str], hint: str = "") -> UnknownFlagError:
    """The refusal of a word by a scheme or a subcommand, which has these flags."""
    what = f"does not expect the word {word!r}" if _is_bare(word) else f"has no option {word}"
    hint = hint or did_you_mean(word, flags) or f" `wekalike {owner} -h` lists its options."
    return UnknownFlagError(f"{owner} {what}.", hint, word)


def _refusal(cls: type[Scheme], leftovers: list[str]) -> OptionError:
    name, word = cls.__name__, leftovers[0]
    flags = [bound.flag for bound in cls.declared_options()]
    if word in flags:
        return OptionError(f"{name} was given {word} more than once.")
    if word == "--":
        return OptionError(f"{name} has no base scheme to take the words behind --.")
    names_data = any(map(_is_data_file, leftovers[: 2 if word in ("-t", "-i") else 1]))
    return unknown_word(name, word, flags, _data_hint(cls, word) if names_data else "")


def _data_hint(cls: type[Scheme], word: str) -> str:
    from wekalike.scheme.kind import kind_of

    options = (kind_of(cls).general_options() or cls).declared_options()
    files = (bound.flag for bound in options if bound.codec is FILE)
    flag = next((flag for flag in files if flag in ("-t", "-i") and flag != word), None)
    return f" Its data file follows {flag}." if flag else ""


def _is_data_file(word: str) -> bool:
    return word.endswith((".arff", ".csv"))


@contextlib.contextmanager
def _one_level_deeper() -> Iterator[None]:
    if _depth.get() >= MAX_NESTING:
        raise LimitError(f"Schemes are nested more than {MAX_NESTING} deep.")
    token = _depth.set(_depth.get() + 1)
    try:
        yield
    finally:
        _depth.reset(token)
