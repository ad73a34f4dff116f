from wekalike.plugin import Ints, Random

def draw_to_end(rows: Ints, size: int, random: Random) -> Ints:
    """A copy of `rows` after `size` steps of a shuffle, which leave the drawn ones at its end."""

def draw_distinct(count: int, size: int, random: Random) -> Ints:
    """`size` different numbers below `count`, each drawn again for as long as it is a repeat."""
