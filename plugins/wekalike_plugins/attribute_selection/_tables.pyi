import enum

from wekalike.plugin import Floats, Int32s, Ints

class Measure(enum.IntEnum):
    INFORMATION_GAIN = 0
    GAIN_RATIO = 1
    SYMMETRICAL_UNCERTAINTY = 2
    CHI_SQUARED = 3

def count_slots(
    row_starts: Ints, slots: Int32s, targets: Ints, weights: Floats, counts: Floats
) -> None:
    """Add each row's weight to `counts[slot, target]`, for every slot that the row lists."""

def measure_tables(counts: Floats, starts: Ints, measure: Measure, spreads: bool) -> Floats:
    """A `Measure` of each table, which has the rows of `counts` from one start to the next.

    With `spreads`, the missing counts are first shared out among the known cells, in place.
    """
