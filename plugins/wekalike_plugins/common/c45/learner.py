"""When J48 and PART take the trouble to sum weights in WEKA's order."""

from typing import Any

import numpy as np

from wekalike.plugin import CapabilityError, Classifier, Dataset, Fitted, Floats, Model, SparseCells
from wekalike.plugin.data import Table
from wekalike.plugin.java import EPSILON
from wekalike_plugins.common.c45.text import could_round_either_way

_MOST_ROWS_IN_WEKA_ORDER = 100_000
"""Beyond this, WEKA's order would cost several times the rest of the fit."""


class C45Learner(Classifier):
    """The order matters only to the last bit of a sum, and only if its terms are fractional."""

    min_rows = 0

    def admit(self, data: Dataset) -> Dataset:
        data = super().admit(data)
        if 0 < data.labelled().weights.sum() < EPSILON:  # C4.5 would take that for no rows.
            raise CapabilityError(
                f"{self.display_name()} counts weights as rows, and these add up to less than a "
                "millionth of one. Scale them up."
            )
        return data

    def build(self, data: Dataset, *, in_weka_order: bool) -> Model:
        raise NotImplementedError

    def shown_weights(self, model: Any) -> tuple[Floats, Floats]:
        """The weights and errors that the model's text rounds."""
        raise NotImplementedError

    def train(self, data: Dataset) -> Model:
        return self.build(data, in_weka_order=len(data) <= _MOST_ROWS_IN_WEKA_ORDER)

    def fit_for_labels(self, data: Dataset) -> Fitted:
        # A row that misses a value can get tied classes, as boosting makes them weigh the same.
        # The last bit then decides whether it counts as an error.
        data = self.admit(data)
        has_missing = _has_missing_cells(data.table)
        model = self.train(data) if has_missing else self.build(data, in_weka_order=False)
        if not has_missing and could_round_either_way(*self.shown_weights(model)):
            model = self.train(data)
        return Fitted(scheme=self, header=data.header, model=model)


def _has_missing_cells(table: Table) -> bool:
    cells = table.cells.values if isinstance(table.cells, SparseCells) else table.cells
    return table.derived("has missing cells", lambda: bool(np.isnan(cells).any()))
