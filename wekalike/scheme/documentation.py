"""A scheme's signature and docstring, generated from its options when they are asked for."""

import dataclasses
import inspect
import re
from typing import TYPE_CHECKING

from wekalike.options.option import BoundOption

if TYPE_CHECKING:
    from wekalike.scheme.base import Scheme

_HEADING = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)
_WIDTH = 88


class Signature:
    """`__signature__`, which `inspect.signature`, `help` and notebooks read."""

    def __get__(self, instance: object, scheme: type["Scheme"]) -> inspect.Signature:
        return inspect.Signature(list(map(_parameter, scheme.declared_options())))


class Docstring:
    """`__doc__`: the text that the author wrote, with a section on the options."""

    def __init__(self, written: str) -> None:
        self.written = written

    def __get__(self, instance: object, scheme: type["Scheme"]) -> str:
        parts = sections(scheme)
        options = "\n".join(map(_parameter_text, scheme.declared_options()))
        parts = {"": parts.pop(""), "Parameters": options, **parts}
        return "\n\n".join(
            f"{title}\n{'-' * len(title)}\n{text}" if title else text
            for title, text in parts.items()
            if text
        )


def sections(scheme: type["Scheme"]) -> dict[str, str]:
    """The written docstring by its numpydoc headings. The opening text has the heading ""."""
    opening, *rest = _HEADING.split(inspect.cleandoc(vars(scheme)["__doc__"].written))
    return {"": opening.strip(), **dict(zip(rest[::2], map(str.strip, rest[1::2]), strict=True))}


def description(scheme: type["Scheme"]) -> str:
    """What the command line and the reference say of a scheme: no Python example."""
    parts = sections(scheme)
    return "\n\n".join(filter(None, [parts[""], parts.get("References")]))


def _parameter(bound: BoundOption) -> inspect.Parameter:
    annotation = tuple[bound.value_type, ...] if bound.repeats else bound.value_type  # type: ignore[name-defined]
    return inspect.Parameter(
        bound.keyword,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if bound.default is dataclasses.MISSING else bound.default,
        annotation=annotation | None if bound.optional else annotation,
    )


def _parameter_text(bound: BoundOption) -> str:
    import textwrap

    parameter, bounds = _parameter(bound), bound.option.bounds()
    type_name = re.sub(r"\b(\w+\.)+(?=[A-Z])", "", inspect.formatannotation(parameter.annotation))
    default = "" if parameter.default is parameter.empty else f", default {parameter.default!r}"
    meaning = f"{bound.option.help}{f' It must be {bounds}.' * bool(bounds)} Flag: {bound.flag}"
    lines = textwrap.wrap(meaning, _WIDTH, break_on_hyphens=False)
    return "\n    ".join([f"{bound.keyword} : {type_name}{default}", *lines])
