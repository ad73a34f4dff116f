"""A Gaussian process, conditioned on its training rows.

With q the roots of the rows' weights, M is the matrix of q_i * q_j * k(i, j), plus the noise's
variance on its diagonal.
"""

from functools import cached_property

import numpy as np

from wekalike.plugin import DataError, Floats, Kernel, SparseCells, parallel_map, require_memory
from wekalike.plugin.java import row_totals
from wekalike_plugins.classifiers.functions._cholesky import Cholesky
from wekalike_plugins.classifiers.functions._kernel_regression import kernel_sums
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.kernels.values import formula_of, is_linear, kernel_values
from wekalike_plugins.common.products import cross_products, product

_CELLS_PER_BATCH = 2**20
_DIAGONAL_BLOCK = 32


class Posterior:
    """Through M itself. Its methods take the `residuals` q * (y - the mean of y)."""

    def __init__(self, kernel: Kernel, vectors: SparseCells, roots: Floats, noise: float) -> None:
        self.kernel, self.vectors, self.roots, self.variance = kernel, vectors, roots, noise * noise

    @property
    def size(self) -> int:
        """Of the matrix that is factored, and of `coefficients`."""
        return len(self.roots)

    def coefficients(self, residuals: Floats) -> Floats:
        """What `means` takes."""
        return self.roots * self._solved(residuals)

    def means(self, cells: SparseCells, coefficients: Floats) -> Floats:
        return kernel_sums(self.kernel, cells, self.vectors, coefficients, 0.0)

    def variances(self, cells: SparseCells) -> Floats:
        """Of new rows' classes, the noise included."""
        result, values = self._own_values(cells), kernel_values(self.kernel, self.vectors)
        for batch in batch_slices(len(result), len(self.roots), _CELLS_PER_BATCH):
            rows = np.arange(batch.start, batch.stop)
            result[batch] -= self._explained(values(cells, rows) * self.roots)
        return result + self.variance

    def inverse_extremes(self) -> Floats:
        """Entries of M's inverse, among which are the lowest and the highest."""
        return self._factor.inverse_extremes()

    def inverse_times(self, residuals: Floats) -> Floats:
        return self._solved(residuals)

    def _matrix(self) -> Floats:
        """Only the upper triangle is read."""
        count = len(self.roots)
        require_memory(16 * count * count, f"GaussianProcesses on {count:,} rows")
        matrix, values = np.empty((count, count)), kernel_values(self.kernel, self.vectors)
        for batch in batch_slices(count, count):
            matrix[batch] = values(self.vectors, np.arange(batch.start, batch.stop))
            if (self.roots != 1).any():
                matrix[batch] *= self.roots[batch, None] * self.roots
        if self._has_unit_diagonal:
            np.fill_diagonal(matrix, self.roots * self.roots)
        return matrix

    @property
    def _has_unit_diagonal(self) -> bool:
        formula = formula_of(self.kernel)
        return formula is not None and formula.has_unit_diagonal

    def _own_values(self, cells: SparseCells) -> Floats:
        """The kernel's value for each row with itself."""
        result = np.ones(cells.shape[0])
        for batch in (
            () if self._has_unit_diagonal else batch_slices(len(result), 1, _DIAGONAL_BLOCK)
        ):
            rows = np.arange(batch.start, batch.stop)
            result[batch] = kernel_values(self.kernel, cells.take(rows))(cells, rows).diagonal()
        return result

    @cached_property
    def _factor(self) -> Cholesky:
        matrix = self._matrix()
        matrix.reshape(-1)[:: len(matrix) + 1] += self.variance
        if (factor := Cholesky.in_place_of(matrix)) is None:
            raise DataError(
                "GaussianProcesses cannot invert the covariance of these rows. Raise the noise "
                "(-L), or have the data scaled (-N 0)."
            )
        return factor

    def _solved(self, right: Floats) -> Floats:
        return self._factor.solved(right[:, None])[:, 0].copy()

    def _explained(self, rows: Floats) -> Floats:
        """For each row r, the product of r, M's inverse and r."""
        return row_totals(self._factor.whitened(rows.T).T ** 2)


class LinearPosterior(Posterior):
    """The same as a ridge regression, whose matrix has a row per attribute and not per row."""

    @property
    def size(self) -> int:
        return self.vectors.width

    def coefficients(self, residuals: Floats) -> Floats:
        return self._solved(cross_products(residuals[:, None], self._rows)[0])

    def means(self, cells: SparseCells, coefficients: Floats) -> Floats:
        return product(cells, coefficients[:, None])[:, 0]

    def variances(self, cells: SparseCells) -> Floats:
        return self.variance * (1 + self._explained(cells.dense()))

    def inverse_extremes(self) -> Floats:
        columns = self._factor.whitened(self._rows.T)

        def extremes(batch: slice) -> tuple[float, float]:
            part = product(columns.T[batch], columns[:, batch.start :])
            part[np.diag_indices(len(part))] -= 1
            return part.min(), part.max()

        batches = batch_slices(len(self.roots), len(self.roots), _CELLS_PER_BATCH, least=16)
        return np.asarray(np.array(parallel_map(extremes, batches)) / -self.variance)

    def inverse_times(self, residuals: Floats) -> Floats:
        fitted = product(self._rows, self.coefficients(residuals)[:, None])[:, 0]
        return (residuals - fitted) / self.variance

    @cached_property
    def _rows(self) -> Floats:
        count, width = self.vectors.shape
        require_memory(24 * count * width, f"GaussianProcesses on {width:,} attributes")
        return self.vectors.dense() * self.roots[:, None]

    def _matrix(self) -> Floats:
        return cross_products(self._rows, self._rows)


def posterior(kernel: Kernel, vectors: SparseCells, roots: Floats, noise: float) -> Posterior:
    count, width = vectors.shape
    is_ridge = is_linear(kernel) and 0 < width < count and noise > 0
    return (LinearPosterior if is_ridge else Posterior)(kernel, vectors, roots, noise)
