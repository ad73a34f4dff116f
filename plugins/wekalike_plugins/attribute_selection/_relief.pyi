from wekalike.plugin import Floats, Int32s, Ints

class ScaledColumns:
    def __init__(
        self,
        starts: Ints,
        rows: Int32s,
        values: Floats,
        unlisted: Floats,
        missing_labels: Floats,
        count: int,
        class_column: int,
    ) -> None:
        """Column j lists `values` at `rows` from `starts[j]` on, and is `unlisted[j]` elsewhere.

        A column that lists all `count` rows needs no row numbers. `missing_labels` is each nominal
        column's difference from a missing value, and NaN for numbers, which run from 0 to 1.
        """
    def nearest(
        self,
        samples: Ints,
        sample_cells: Floats,
        groups: Ints,
        group_count: int,
        slots: int,
        sorts: bool,
    ) -> Ints:
        """By sample, group and slot: the nearest other rows, or -1. Group -1 is left out."""
    def differences(self, column: int, pairs: Ints) -> Floats:
        """How rows `pairs[0]` differ from rows `pairs[1]` in one column."""
    def add_scores(self, scores: Floats, pairs: Ints, factors: Floats) -> None:
        """Add each pair's `difference * factors[0] / factors[1] * factors[2]`, by column."""
