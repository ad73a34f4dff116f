"""The cross-validated merit of a decision table over a subset of the attributes."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from wekalike.plugin import Dataset, Floats, Random, parallel_map
from wekalike.plugin.ensembles import predictions_from
from wekalike.plugin.evaluation import Evaluation, Scored, class_priors, fold, stratify
from wekalike.plugin.java import divide, total
from wekalike.plugin.selection import Subset, SubsetScorer, toggled
from wekalike_plugins.classifiers.rules._table._entries import filled_table, held_out_outputs
from wekalike_plugins.classifiers.rules._table.keys import (
    Entries,
    entries_of,
    key_column,
    key_rows,
    refined,
)
from wekalike_plugins.common.statistics import error_unit


class TableScorer(SubsetScorer):
    """With folds, each evaluation shuffles the rows anew, so merits depend on those before.

    A subset is then evaluated again exactly when WEKA's search has forgotten it: once `memory`
    others have come since the memory was last emptied, or always if that is None.
    """

    def __init__(self, data: Dataset, measure: str, folds: int, memory: float | None) -> None:
        self.order = np.arange(len(data))
        self._data, self._measure, self._folds = data, measure, folds
        self._classes = len(data.header.classes)
        self._keys = functools.cache(functools.partial(key_column, data))
        self._merits: dict[Subset, float] = {}
        self._memory, self._remembered = math.inf if folds == 1 else memory, 0
        self._random = Random(1)
        self._ends, self._priors = self.order + 1, class_priors(data)
        if folds > 1:
            self._ends = np.cumsum([len(fold(self.order, folds, at).test) for at in range(folds)])
        if self._classes:
            self._priors = np.ones(self._classes)
            np.add.at(self._priors, data.y, data.weights)
        else:
            self._priors = np.nan_to_num(self._priors)
            self.unit = error_unit(data)

    def merit(self, subset: Subset) -> float:
        self._merits[subset] = self._evaluate(self._entries(subset))
        return self._merits[subset]

    def neighbour_merits(self, subset: Subset, columns: Sequence[int]) -> list[float]:
        own = self._entries(subset)

        def merit(column: int) -> float:
            other = toggled(subset, column)
            if other in self._merits and self._memory is not None:
                return self._merits[other]
            entries = self._entries(other) if column in subset else refined(own, self._keys(column))
            return self._remember(other, self._evaluate(entries))

        return parallel_map(merit, columns) if self._folds == 1 else list(map(merit, columns))

    def _remember(self, subset: Subset, merit: float) -> float:
        if self._memory is not None and self._remembered > self._memory:
            self._merits, self._remembered = {}, 0
        self._merits[subset] = merit
        self._remembered += 1
        return merit

    def _entries(self, subset: Subset) -> Entries:
        return entries_of(key_rows(self._data, subset))

    def _evaluate(self, entries: Entries) -> float:
        rows, numbers = self._data, entries.numbers
        if self._folds > 1:
            rows, numbers = self._data.take(self.order), entries.numbers[self.order]
        table = filled_table(numbers, entries.size, rows.targets, rows.weights, self._classes)
        if self._folds > 1:
            self.order = stratify(self._data, self._random.shuffled(self.order), self._folds)
            rows, numbers = self._data.take(self.order), entries.numbers[self.order]
        priors = self._priors.copy()
        outputs = held_out_outputs(
            table, priors, numbers, rows.targets, rows.weights, self._classes, self._ends
        )
        return self._score(rows, outputs)

    def _score(self, rows: Dataset, outputs: Floats) -> float:
        if self._measure == "acc":
            is_right = predictions_from(outputs, rows.header) == rows.targets
            return divide(100 * total(rows.weights * is_right), total(rows.weights))
        result = Evaluation([Scored(rows, outputs)])
        if self._measure == "auc":
            areas = np.array([result.curve(label).roc_area for label in range(self._classes)])
            return total(self._priors / total(self._priors) * np.nan_to_num(areas))
        is_squared = self._measure == "rmse"
        return -(result.root_mean_squared_error if is_squared else result.mean_absolute_error)
