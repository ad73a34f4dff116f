"""A LIBSVM model as arrays, and its decision values."""

import itertools

import numpy as np

from wekalike.plugin import Floats, Header, Ints, SparseCells, parallel_map
from wekalike.plugin.java import exp, row_totals
from wekalike_plugins.classifiers.functions._libsvm.preparation import (
    PreparedModel,
    as_matrix,
    one_hot,
)
from wekalike_plugins.classifiers.functions._libsvm.probabilities import coupled

LINEAR, POLYNOMIAL, RADIAL, SIGMOID = range(4)
_CELLS_PER_BLOCK = 1 << 18
_MOST_DENSE_CELLS = 1 << 24


class LibSVMModel(PreparedModel):
    kernel: int
    degree: int
    gamma: float
    constant: float
    support_vectors: SparseCells  # grouped by class
    group_sizes: Ints
    coefficients: Floats  # LIBSVM's layout: row j of a class's vectors is for the j-th other class
    intercepts: Floats  # per pair of classes; a positive value is for the first
    sigmoids: Floats | None = None
    is_one_class: bool = False

    def outputs(self, cells: SparseCells) -> Floats:
        count = len(self.classes)
        if count == 1 and not self.is_one_class:
            return np.ones((cells.shape[0], 1))
        values = self.decision_values(cells)
        if count < 2:
            return np.asarray(values > 0, dtype=np.float64) if self.is_one_class else values
        if self.sigmoids is not None:
            return coupled(values, self.sigmoids, count)
        votes = np.zeros((len(values), count))
        for value, (i, j) in zip(values.T, itertools.combinations(range(count), 2), strict=True):
            votes[:, i] += value > 0
            votes[:, j] += value <= 0
        return one_hot(votes.argmax(axis=1), count)

    def decision_values(self, cells: SparseCells) -> Floats:
        """SciPy's sparse products add in one order on every processor, which BLAS does not."""
        queries, vectors = as_matrix(cells), as_matrix(self.support_vectors)
        is_dense = vectors.shape[0] * vectors.shape[1] < _MOST_DENSE_CELLS
        transposed = vectors.T.toarray(order="C") if is_dense else vectors.T.tocsr()
        squares = [each.multiply(each) @ np.ones(cells.width) for each in (queries, vectors)]
        step = max(_CELLS_PER_BLOCK // max(vectors.shape[0], 1), 1)

        def block(start: int) -> Floats:
            products = queries[start : start + step] @ transposed
            lengths = squares[0][start : start + step, None] + squares[1]
            return self._by_pair(
                self._kernel(products if is_dense else products.toarray(), lengths)
            )

        return np.concatenate(parallel_map(block, range(0, cells.shape[0], step))) + self.intercepts

    def describe(self, header: Header) -> str:
        return "LibSVM wrapper, original code by Yasser EL-Manzalawy (= WLSVM)"  # WEKA's line

    def measures(self, header: Header) -> dict[str, float]:
        return {"NumSupportVectors": self.support_vectors.shape[0]}

    def _kernel(self, products: Floats, squared_lengths: Floats) -> Floats:
        if self.kernel == RADIAL:
            return exp(-self.gamma * np.maximum(squared_lengths - 2 * products, 0))
        scaled = self.gamma * products + self.constant
        if self.kernel == SIGMOID:
            return 1 - 2 / (exp(2 * scaled) + 1)
        return products if self.kernel == LINEAR else scaled**self.degree

    def _by_pair(self, kernel: Floats) -> Floats:
        spans = list(itertools.starmap(slice, itertools.pairwise([0, *self.group_sizes.cumsum()])))

        def part(group: int, row: int) -> Floats:
            return row_totals(kernel[:, spans[group]] * self.coefficients[row, spans[group]])

        pairs = itertools.combinations(range(len(spans)), 2)
        return np.column_stack([part(i, j - 1) + part(j, i) for i, j in pairs] or [part(0, 0)])
