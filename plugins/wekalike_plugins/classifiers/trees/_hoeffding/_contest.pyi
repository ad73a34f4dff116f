from wekalike.plugin import Floats, Ints

def majority_hits(tally: Floats, places: Ints, weights: Floats) -> float:
    """The weight of the rows whose class leads the tally. It is -1 for a class yet to come."""

def bayes_hits(
    class_counts: Floats,
    starts: Ints,
    label_counts: Floats,
    label_totals: Floats,
    precisions: Floats,
    shifts: Floats,
    moments: Floats,
    labels: Floats,
    numbers: Floats,
    targets: Ints,
    weights: Floats,
) -> float:
    """The weight of the rows that naive Bayes gets right. Its counts and moments are changed."""
