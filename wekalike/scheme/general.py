"""The base of a command line's own options."""

from typing import Annotated

from wekalike.options.codecs import text_codec
from wekalike.options.option import BoundOption, Option
from wekalike.scheme.base import Scheme

ClassPosition = Annotated[
    str | None,
    Option(
        "-c",
        "The class: a name, a position from 1, first or last. A scheme that needs a class takes "
        "the last attribute by default, but a filter takes none.",
        codec=text_codec("CLASS", str),
    ),
]


class GeneralOptions(Scheme):
    """The options that all schemes of a kind take, such as `-t`. Messages name only the flags."""

    @classmethod
    def option_label(cls, bound: BoundOption) -> str:
        return bound.flag
