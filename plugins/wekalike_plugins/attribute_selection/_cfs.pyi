from wekalike.plugin import Array, Floats, Ints

def add_cross_products(left: Floats, right: Floats, sums: Floats) -> None:
    """Add `left.T @ right` to the sums, row by row."""

def add_rows_by_label(labels: Ints, numbers: Floats, sums: Floats) -> None:
    """Add each row of numbers to the rows of the sums that its labels name."""

def neighbour_merits(
    members: Ints,
    member_correlations: Array,
    changes: Ints,
    class_correlations: Array,
    scales: Floats,
) -> Floats:
    """The merit of the rising `members` with each change added or removed; -1 changes nothing.

    Correlations are 32-bit floats, with a row per member and a column per attribute.
    """
