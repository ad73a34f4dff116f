from wekalike.plugin import Floats, Int32s, Ints

def number_parameters(
    values: Floats, counts: Floats, cells: Floats, queries: Floats, blend: int, missing_mode: int
) -> Floats:
    """The parameters of each query. `cells` are the known training values, in row order."""

def label_parameters(
    matches: Floats, rows: float, labels: float, blend: int, missing_mode: int
) -> Floats:
    """The parameters of each label, which so many of the `rows` with a known label have."""

def class_sums(
    codes: Int32s,
    starts: Ints,
    values: Floats,
    labels: Floats,
    targets: Floats,
    classes: int,
    x: Floats,
    parameters: Floats,
) -> Floats:
    """For each row of `x`, the training rows' products by class.

    With 0 classes: their sum weighted by the targets, and their plain sum. `codes` is feature by
    training row. It counts in that feature's `values`, and is one past them if missing.
    """
