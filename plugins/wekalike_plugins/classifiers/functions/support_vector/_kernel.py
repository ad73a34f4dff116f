"""What the kernel functions share."""

from typing import Annotated, NamedTuple

from wekalike.plugin import Option, Scheme

CacheSize = Annotated[
    int,
    Option(
        "-C",
        "Buckets of WEKA's kernel cache (0: all values, -1: none), for the model's counts.",
        min=-1,
    ),
]


class Formula(NamedTuple):
    """exp(-gamma * |x - z|^2) if `radial`, else (<x, z> + offset)^exponent."""

    radial: bool = False
    gamma: float = 0.0
    offset: float = 0.0
    exponent: float = 1.0

    @property
    def is_linear(self) -> bool:
        return self == Formula()


class Kernel(Scheme):
    """A similarity of two rows."""

    def formula(self) -> Formula:
        raise NotImplementedError

    def cache_buckets(self) -> int:
        raise NotImplementedError

    def describe(self) -> str:
        raise NotImplementedError
