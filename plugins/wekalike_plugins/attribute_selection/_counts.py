"""Dependence between attributes, measured on their labels or bins."""

from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import (
    CapabilityError,
    Dataset,
    Floats,
    Handles,
    Header,
    Option,
    SparseCells,
    require_memory,
)
from wekalike_plugins.attribute_selection._evaluator import AttributeEvaluator
from wekalike_plugins.attribute_selection._tables import Measure, count_slots, measure_tables
from wekalike_plugins.filters.supervised.attribute.discretize import Discretize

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
        targets = np.fmin(data.column(target), self._sizes[target]).astype(np.intp)
        counts = np.zeros(shape)
        count_slots(self._row_starts, self._slots, targets, data.weights, counts)
        if data.is_sparse:  # What the rows do not list is the first label.
            totals = np.bincount(targets, data.weights, shape[1])
            counts[firsts] += totals - np.add.reduceat(counts, firsts)
        return measure_tables(counts, self._starts, measure, spread_missing)


class CountEvaluator(AttributeEvaluator):
    """Scores an attribute by its count table against the class. Numbers are cut into bins."""

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS
    title: ClassVar[str]
    measure: ClassVar[Measure]

    separate_missing: SeparateMissing = False

    def merits(self, data: Dataset) -> Floats:
        return CountTables(self.as_labels(data)).against(
            data.header.class_position, self.measure, spread_missing=not self.separate_missing
        )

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
