"""A Gaussian process, conditioned on its training rows.

With q the roots of the rows' weights, M is the matrix of q_i * q_j * k(i, j), plus the noise's
variance on its diagonal. The arithmetic is LAPACK's, so its last digits depend on the processor.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from wekalike.plugin import DataError, Floats, Kernel, SparseCells, require_memory
from wekalike_plugins.classifiers.functions._kernel_regression import kernel_sums
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.kernels.values import formula_of, is_linear, kernel_values
from wekalike_plugins.common.products import product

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
            result[batch] -= (self._whitened(values(cells, rows) * self.roots) ** 2).sum(axis=1)
        return result + self.variance

    def inverse_parts(self) -> Iterator[Floats]:
        """Between them they hold each entry of M's inverse, or its mirror image."""
        from scipy.linalg.lapack import dpotri

        inverse, _ = dpotri(self._factor, lower=1)
        yield from (inverse[column:, column] for column in range(len(inverse)))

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
    def _factor(self) -> Floats:
        """Cholesky's, in the lower triangle."""
        from scipy.linalg.lapack import dpotrf

        matrix = self._matrix()
        matrix.reshape(-1)[:: len(matrix) + 1] += self.variance
        factor, failure = dpotrf(matrix.T, lower=1, clean=0, overwrite_a=1)
        if failure or not np.isfinite(factor.diagonal()).all():
            raise DataError(
                "GaussianProcesses cannot invert the covariance of these rows. Raise the noise "
                "(-L), or have the data scaled (-N 0)."
            )
        return np.asarray(factor)

    def _solved(self, right: Floats) -> Floats:
        from scipy.linalg.lapack import dpotrs

        return np.asarray(dpotrs(self._factor, right, lower=1)[0])

    def _whitened(self, rows: Floats) -> Floats:
        from scipy.linalg import solve_triangular

        return np.asarray(solve_triangular(self._factor, rows.T, lower=True, check_finite=False).T)


class LinearPosterior(Posterior):
    """The same as a ridge regression, whose matrix has a row per attribute and not per row."""

    @property
    def size(self) -> int:
        return self.vectors.width

    def coefficients(self, residuals: Floats) -> Floats:
        return self._solved(self._rows.T @ residuals)

    def means(self, cells: SparseCells, coefficients: Floats) -> Floats:
        return product(cells, coefficients[:, None])[:, 0]

    def variances(self, cells: SparseCells) -> Floats:
        return np.asarray(self.variance * (1 + (self._whitened(cells.dense()) ** 2).sum(axis=1)))

    def inverse_parts(self) -> Iterator[Floats]:
        rows = self._whitened(self._rows)
        for batch in batch_slices(len(rows), len(rows), _CELLS_PER_BATCH, least=16):
            part = rows[batch] @ rows[batch.start :].T
            part[np.diag_indices(len(part))] -= 1
            yield np.array([part.min(), part.max()]) / -self.variance

    def inverse_times(self, residuals: Floats) -> Floats:
        return np.asarray((residuals - self._rows @ self.coefficients(residuals)) / self.variance)

    @cached_property
    def _rows(self) -> Floats:
        count, width = self.vectors.shape
        require_memory(24 * count * width, f"GaussianProcesses on {width:,} attributes")
        return self.vectors.dense() * self.roots[:, None]

    def _matrix(self) -> Floats:
        return self._rows.T @ self._rows


def posterior(kernel: Kernel, vectors: SparseCells, roots: Floats, noise: float) -> Posterior:
    count, width = vectors.shape
    is_ridge = is_linear(kernel) and 0 < width < count and noise > 0
    return (LinearPosterior if is_ridge else Posterior)(kernel, vectors, roots, noise)
