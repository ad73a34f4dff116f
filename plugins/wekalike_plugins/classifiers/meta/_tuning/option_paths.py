"""Options of a scheme and of its parts, named by paths such as `kernel.gamma` or `K.G`."""

from collections.abc import Mapping
from typing import Any, TypeVar

from wekalike.plugin import OptionError, Scheme
from wekalike.plugin.options import BoundOption, did_you_mean

SchemeT = TypeVar("SchemeT", bound=Scheme)


def option_at(scheme: Scheme, path: str) -> BoundOption:
    bound, place, rest = _first_step(scheme, path)
    return option_at(_part(scheme, bound, place), rest) if rest else bound


def keyword_path(scheme: Scheme, path: str) -> str:
    """One spelling for each path, by which two names of one option are found out."""
    bound, place, rest = _first_step(scheme, path)
    step = bound.keyword if place is None else f"{bound.keyword}.{place + 1}"
    return f"{step}.{keyword_path(_part(scheme, bound, place), rest)}" if rest else step


def with_settings(scheme: SchemeT, words: Mapping[str, str]) -> SchemeT:
    """A copy with these values, by path. A scheme's own options all change in one step."""
    changes: dict[str, Any] = {}
    deeper: dict[tuple[str, int | None], dict[str, str]] = {}

    def change(keyword: str, place: int | None, value: Any) -> None:
        if place is not None:
            values = changes.get(keyword, getattr(scheme, keyword))
            value = (*values[:place], value, *values[place + 1 :])
        changes[keyword] = value

    for path, word in words.items():
        bound, place, rest = _first_step(scheme, path)
        if rest:
            deeper.setdefault((bound.keyword, place), {})[rest] = word
        else:
            change(bound.keyword, place, _value(scheme, bound, word))
    for (keyword, place), inner in deeper.items():
        part = _part(scheme, scheme.options_by_keyword()[keyword], place)
        change(keyword, place, with_settings(part, inner))
    return scheme.replace(**changes)


def _first_step(scheme: Scheme, path: str) -> tuple[BoundOption, int | None, str]:
    """The option, the place in it if it repeats, and the rest of the path."""
    name, _, rest = path.partition(".")
    named = {bound.flag.lstrip("-"): bound for bound in scheme.declared_options()}
    named |= scheme.options_by_keyword()
    if name not in named:
        raise OptionError(f"{type(scheme).__name__} has no option {name!r}.{_hint(scheme, name)}")
    bound = named[name]
    if not bound.repeats:
        return bound, None, rest
    number, _, rest = rest.partition(".")
    count = len(getattr(scheme, bound.keyword))
    if number not in map(str, range(1, count + 1)):
        raise OptionError(
            f"{scheme.option_label(bound)} has {count} values. Say which, as in {name}.1"
        )
    return bound, int(number) - 1, rest


def _part(scheme: Scheme, bound: BoundOption, place: int | None) -> Scheme:
    value = getattr(scheme, bound.keyword)
    part = value if place is None else value[place]
    if not isinstance(part, Scheme):
        raise OptionError(f"{scheme.option_label(bound)} has no options of its own.")
    return part


def _value(scheme: Scheme, bound: BoundOption, word: str) -> Any:
    if bound.is_switch and word.lower() not in ("true", "false"):
        raise OptionError(f"{scheme.option_label(bound)} is true or false, not {word!r}.")
    try:
        return word.lower() == "true" if bound.is_switch else bound.codec.parse(word)
    except OptionError as error:
        raise OptionError(f"{scheme.option_label(bound)}: {str(error).rstrip('.')}.") from None


def _hint(scheme: Scheme, name: str) -> str:
    for keyword in scheme.options_by_keyword():
        part = getattr(scheme, keyword)
        if isinstance(part, Scheme) and any(
            name in (bound.keyword, bound.flag.lstrip("-")) for bound in part.declared_options()
        ):
            return f" Did you mean {keyword}.{name}?"
    keywords = scheme.options_by_keyword()
    return (
        did_you_mean(name, keywords) or f" Use a flag's letter, or one of: {', '.join(keywords)}."
    )
