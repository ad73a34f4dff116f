from wekalike.plugin import Array, Floats, Int32s, Ints, SparseCells

def means_and_variances(cells: Floats | SparseCells, weights: Floats) -> tuple[Floats, Floats]:
    """By column, over the known cells. A variance is NaN unless they weigh more than 1."""

def column_moments(
    cells: Floats | SparseCells, weights: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """The weight of each column's known cells, their sum, their running mean and their variance."""

def fill_totals(
    values: Floats,
    row_starts: Ints,
    columns: Int32s | None,
    weights: Floats,
    sparse_rows: Array,
    slots: Ints,
    nominal: Array,
    totals: Floats,
) -> None:
    """Gather what means and modes come from; `columns` is None if the rows list every cell.

    Column j owns `totals` from `slots[j]` on, and the first of these must start as the weight of
    all rows. A nominal column ends with the weight of each label. Any other ends with the weight
    and then the weighted sum of its known values.
    """
