from wekalike.plugin import Floats, Ints, SparseCells

class ScoredRows:
    """Some rows of `cells`, with room for their scores. One thread at a time may use it.

    `targets` and `weights` have an entry for every row of `cells`; only prediction can do without.
    """

    def __init__(
        self,
        cells: Floats | SparseCells,
        rows: Ints,
        classes: int,
        targets: Floats | None = None,
        weights: Floats | None = None,
    ) -> None: ...
    def write_probabilities(
        self, lines: Floats, columns: Ints, result: Floats, places: Ints
    ) -> None:
        """Fill `result[places]`, by row and class, from lines that read the listed columns."""
    def errors(self, lines: Floats) -> float:
        """The weight of the rows whose most probable class is wrong."""
    def working_values(self, lines: Floats) -> tuple[Floats, Floats]:
        """The responses and weights that the next round would fit, by class and row."""
