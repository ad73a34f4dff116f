from wekalike.plugin import Bools, Floats, Ints, Random

def munge(
    cells: Floats,
    sources: Ints,
    neighbours: Ints,
    is_numeric: Bools,
    lows: Floats,
    highs: Floats,
    random: Random,
) -> Floats:
    """Copy each source row, pick one of its neighbours, and change half the cells at random.

    A changed cell takes the neighbour's value. If both are numbers, it is drawn instead from a
    normal distribution about that value, as wide as their difference, within the column's range.
    """
