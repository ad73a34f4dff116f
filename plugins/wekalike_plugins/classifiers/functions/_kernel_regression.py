"""How SMOreg and GaussianProcesses prepare their rows, and predict from kernel values."""

import math
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np

from wekalike.plugin import (
    DataError,
    Dataset,
    Filter,
    Floats,
    Handles,
    Kernel,
    Option,
    Record,
    SparseCells,
    parallel_map,
)
from wekalike.plugin.java import row_totals
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.features import bounded, refuse_huge_values, sparse_features
from wekalike_plugins.common.kernels.values import kernel_values
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.totals import means_and_variances
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from wekalike_plugins.filters.unsupervised.attribute.normalize import Normalize
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)
from wekalike_plugins.filters.unsupervised.attribute.standardize import Standardize

HANDLES = (
    Handles.NUMERIC_ATTRIBUTES
    | Handles.NOMINAL_ATTRIBUTES
    | Handles.MISSING_VALUES
    | Handles.NUMERIC_CLASS
    | Handles.DATE_CLASS
    | Handles.WEIGHTS
)
NORMALISED, STANDARDISED, UNSCALED = range(3)
Scaling = Annotated[
    Literal[0, 1, 2],
    Option("-N", "0 normalises the attributes and the class, 1 standardises, 2 neither."),
]
_SCALERS: tuple[list[Filter], ...] = ([Normalize()], [Standardize()], [])


class ClassScale(Record):
    """A class value y is scaled to (y - shift) / spread."""

    shift: float
    spread: float

    @classmethod
    def learn(cls, data: Dataset, scaling: int) -> Self:
        low, high = float(data.targets.min()), float(data.targets.max())
        if scaling == UNSCALED:
            return cls(shift=0.0, spread=1.0)
        if scaling == NORMALISED or low == high:
            return cls(shift=low, spread=high - low or 1.0)
        (mean,), (variance,) = means_and_variances(data.targets[:, None].copy(), data.weights)
        return cls(shift=float(mean), spread=math.sqrt(variance) if variance > 0 else 1.0)

    def scaled(self, values: Floats) -> Floats:
        return (values - self.shift) / self.spread

    def unscaled(self, values: Floats) -> Floats:
        return values * self.spread + self.shift


class PreparedRows(NamedTuple):
    preparation: Preparation
    scale: ClassScale
    cells: SparseCells
    targets: Floats  # scaled


def prepared_rows(scheme: str, data: Dataset, scaling: int) -> PreparedRows:
    if not data.weights.any():
        raise DataError(f"{scheme} needs a training row whose weight is above 0.")
    refuse_huge_values(scheme, data)
    scale = ClassScale.learn(data, scaling)
    filters = [ReplaceMissingValues(), NominalToBinary(), *_SCALERS[scaling]]
    preparation, prepared = Preparation.fit(filters, data)
    return PreparedRows(preparation, scale, sparse_features(prepared), scale.scaled(data.targets))


def new_cells(preparation: Preparation, data: Dataset) -> SparseCells:
    """The prepared features of rows to predict, held where their squares stay finite."""
    cells = sparse_features(preparation.transform(data))
    return replace(cells, values=bounded(cells.values))


def kernel_sums(
    kernel: Kernel, cells: SparseCells, vectors: SparseCells, coefficients: Floats, start: float
) -> Floats:
    """For each row of `cells`: `start`, plus its kernel values times their coefficients in turn."""
    count = cells.shape[0]
    if len(coefficients) == 0:
        return np.full(count, start)
    values = kernel_values(kernel, vectors)

    def sums(batch: slice) -> Floats:
        terms = values(cells, np.arange(batch.start, batch.stop))
        terms *= coefficients
        terms[:, 0] += start
        return row_totals(terms)

    return np.concatenate(parallel_map(sums, batch_slices(count, len(coefficients))))
