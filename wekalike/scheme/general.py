"""The base of a command line's own options."""

from wekalike.scheme.base import Scheme
from wekalike.scheme.option import BoundOption


class GeneralOptions(Scheme):
    """Declared like a scheme's options, but users know them by their flags alone."""

    @classmethod
    def option_label(cls, bound: BoundOption) -> str:
        return bound.flag
