from wekalike.arrays import Floats, Ints
from wekalike.java.random import Random

def gather_by_class(row_classes: Ints) -> Ints:
    """Group rows by class with WEKA's exchanges, which are not a stable sort."""

def alias_table(weights: Floats, total: float) -> tuple[Floats, Ints]:
    """Walker's table: each row's threshold (offset by its number) and its alias."""

def draw_rows(thresholds: Floats, aliases: Ints, size: int, random: Random) -> Ints: ...
def count_draws(
    thresholds: Floats, aliases: Ints, size: int, random: Random
) -> tuple[Ints, Floats]:
    """The rows that `draw_rows` would give, once each and in order, and how often each came."""
