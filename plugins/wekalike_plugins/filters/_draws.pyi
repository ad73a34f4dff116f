from wekalike.plugin import Floats, Ints, Random

def draw_to_end(rows: Ints, size: int, random: Random) -> Ints:
    """A copy of `rows` after `size` steps of a shuffle, which leave the drawn ones at its end."""

def draw_distinct(count: int, size: int, random: Random) -> Ints:
    """`size` different numbers below `count`, each drawn again for as long as it is a repeat."""

def draw_doubles(count: int, random: Random) -> Floats:
    """The next `count` values of `next_double`."""

def draw_cycle(count: int, random: Random) -> Ints:
    """The numbers below `count` after Sattolo's shuffle, in which none keeps its place."""

def draw_reservoir(count: int, size: int, random: Random) -> Ints:
    """The row in each of `size` slots, once `count` rows have passed, all with one chance."""
