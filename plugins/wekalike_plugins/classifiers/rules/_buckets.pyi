from wekalike.plugin import Floats, Ints

def fill_buckets(
    values: Floats, labels: Ints, classes: int, least_majority: int
) -> tuple[Ints, Ints, int]:
    """Each bucket's first row and majority class, and the rows that these get right.

    There are one or more `values`, ascending. A bucket takes in the next run of equal values while
    they agree with it, or while its majority has fewer than `least_majority` rows.
    """
