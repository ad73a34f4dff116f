from wekalike.plugin import Floats, Ints

def filled_table(
    entries: Ints, size: int, targets: Floats, weights: Floats, classes: int
) -> Floats:
    """By entry: the class counts or, with 0 classes, the weighted sum and the weight."""

def held_out_outputs(
    table: Floats,
    priors: Floats,
    entries: Ints,
    targets: Floats,
    weights: Floats,
    classes: int,
    ends: Ints,
) -> Floats:
    """Predict each part of the rows, up to the next of `ends`, by the table without that part.

    `priors` holds the class counts, or the mean.
    """
