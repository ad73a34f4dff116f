"""Dependence between attributes, measured on their labels or bins."""

from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import (
    AttributeEvaluator,
    CapabilityError,
    Dataset,
    Floats,
    Handles,
    Header,
    Ints,
    Option,
    SparseCells,
    require_memory,
)
from wekalike_plugins.attribute_selection._large_tables import uncertainty
from wekalike_plugins.attribute_selection._tables import Measure, count_slots, measure_tables
from wekalike_plugins.filters.supervised.attribute.discretize import Discretize

_FEW_LABELS = 64
_SMALL_TABLE_CELLS = 2**22

SeparateMissing = Annotated[
    bool, Option("-M", "Count missing as a value of its own; do not share it out.")
]


def discretized(data: Dataset) -> Dataset:
    return Discretize(better_encoding=True, numbered=True).train(data).transform(data)


class CountTables:
    """Nominal data as slots: one for each label of each attribute, and one for its missing."""

    def __init__(self, data: Dataset) -> None:
        self._data = data
        self._sizes = np.array([len(each.labels) for each in data.header.attributes], dtype=np.intp)
        self._starts = np.concatenate([[0], np.cumsum(self._sizes + 1)])
        cells = data.cells
        if isinstance(cells, SparseCells):
            self._row_starts = cells.starts
            slots = np.fmin(cells.values, self._sizes[cells.columns]) + self._starts[cells.columns]
        else:
            self._row_starts = np.arange(len(data) + 1) * len(self._sizes)
            slots = np.fmin(cells, self._sizes)
            slots += self._starts[:-1]
        self._slots = slots.astype(np.int32).ravel()

    def against(self, target: int, measure: Measure, *, spread_missing: bool) -> Floats:
        """How much each attribute says about the target attribute."""
        data, firsts = self._data, self._starts[:-1]
        shape = int(self._starts[-1]), int(self._sizes[target]) + 1
        purpose = f"Pairing the labels of {data.header.names[target]!r} with all others"
        require_memory(8 * shape[0] * shape[1], purpose)
        targets = self._labels(target)
        counts = np.zeros(shape)
        count_slots(self._row_starts, self._slots, targets, data.weights, counts)
        if data.is_sparse:  # What the rows do not list is the first label.
            totals = np.bincount(targets, data.weights, shape[1])
            counts[firsts] += totals - np.add.reduceat(counts, firsts)
        return measure_tables(counts, self._starts, measure, spread_missing)

    def uncertainties(self, target: int, *, spread_missing: bool) -> Floats:
        """Symmetrical uncertainties, in little memory even if the target is a column of IDs."""
        size = int(self._sizes[target]) + 1
        if size <= _FEW_LABELS or size * int(self._starts[-1]) <= _SMALL_TABLE_CELLS:
            measure = Measure.SYMMETRICAL_UNCERTAINTY
            return self.against(target, measure, spread_missing=spread_missing)
        targets, weights = self._labels(target), self._data.weights
        return np.array(
            [
                uncertainty(self._labels(column), targets, (own + 1, size), weights, spread_missing)
                for column, own in enumerate(self._sizes.tolist())
            ]
        )

    def _labels(self, column: int) -> Ints:
        """The label of each row, with missing values as one more."""
        labels: Ints = np.fmin(self._data.column(column), self._sizes[column]).astype(np.intp)
        return labels


class CountEvaluator(AttributeEvaluator):
    """Scores an attribute by its count table against the class. Numbers are cut into bins."""

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.UNLABELLED_ROWS
    title: ClassVar[str]
    measure: ClassVar[Measure]

    separate_missing: SeparateMissing = False

    def merits(self, data: Dataset) -> Floats:
        target = data.header.class_position
        merits = CountTables(self.as_labels(data)).against(
            target, self.measure, spread_missing=not self.separate_missing
        )
        return np.delete(merits, target)

    def as_labels(self, data: Dataset) -> Dataset:
        if np.isnan(data.targets).any() and not self.skip_checks:
            raise CapabilityError(
                f"{type(self).__name__} cannot handle rows with a missing class. Drop them with "
                "the RemoveWithValues filter."
            )
        return discretized(data)

    def describe(self, header: Header) -> str:
        missing = "\tMissing values treated as separate\n" if self.separate_missing else ""
        return f"\t{self.title}\n{missing}"
