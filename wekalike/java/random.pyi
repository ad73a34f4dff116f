from collections.abc import Sequence

from wekalike.arrays import Ints

class Random:
    """java.util.Random, draw for draw."""

    def __init__(self, seed: int) -> None: ...
    def resuming_seed(self) -> int:
        """The seed of a generator whose draws are those that this one makes next."""
    def next_int(self) -> int:
        """Java's nextInt(): any signed 32-bit integer."""
    def next_below(self, bound: int) -> int:
        """Java's nextInt(bound)."""
    def next_double(self) -> float: ...
    def draws_below(self, bound: int, count: int) -> Ints:
        """The next `count` values of `next_below`."""
    def shuffled(self, items: Ints | Sequence[int]) -> Ints:
        """A copy of `items` after WEKA's shuffle."""
    def permutation(self, count: int) -> Ints:
        """The numbers from 0 to count - 1 after WEKA's shuffle."""
