from wekalike.plugin import Floats, Ints

def choose_grids(values: Floats, starts: Ints, rows: int, finest: float) -> tuple[Floats, Floats]:
    """The precision and the origin of the grid that each column's values are rounded to.

    Column c is `values[starts[c]:starts[c + 1]]`, ascending with the missing ones last, and as
    many zeros as make up `rows`. No mean gap is below `finest`, unless the range is small too.
    """
