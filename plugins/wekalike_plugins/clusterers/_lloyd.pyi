from wekalike.plugin import Floats, Ints
from wekalike_plugins.clusterers._points import Points

class Lloyd:
    """One run of k-means. All rows begin in cluster 0."""

    count: int

    def __init__(
        self,
        points: Points,
        cells: Floats,
        weights: Floats,
        starts: Ints,
        is_plain: bool,
        ranked: Ints,
        order: Ints,
        centres: Floats,
    ) -> None:
        """`starts` are the `label_starts`, and plain cells are all known numbers.

        For medians, `ranked` has each column's rows by rising value; for means it is empty.
        """

    def assign(self, rows: slice) -> None:
        """Put these rows, of which the first starts a tile, with their nearest centres."""

    def update(self) -> bool:
        """Move the centres. Return whether any row has changed its cluster."""

    def run(self, most_rounds: int) -> int:
        """Take both steps until no row changes, all without the GIL. Return the rounds."""

    def result(self) -> tuple[Ints, Floats, Floats, Floats]:
        """The cluster of each row, and the clusters' centres, weights and label weights."""
