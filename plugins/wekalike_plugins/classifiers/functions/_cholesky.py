"""Cholesky's method, with each sum in order. LAPACK's last digits depend on the processor."""

from dataclasses import dataclass

import numpy as np

from wekalike.plugin import Floats, parallel_map
from wekalike_plugins.classifiers.functions._elimination import factor_rows, substitute_rows
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.products import add_product

_BLOCK_ROWS = 96
_TASK_COLUMNS = 384
_INVERSE_COLUMNS = 192


@dataclass(frozen=True)
class Cholesky:
    """Of a matrix M = U'U. Only the upper triangle of `upper` is U."""

    upper: Floats

    @classmethod
    def in_place_of(cls, matrix: Floats) -> "Cholesky | None":
        """None unless the matrix, of which the upper triangle is read, is positive definite."""
        for rows in batch_slices(len(matrix), 1, _BLOCK_ROWS):
            _subtract_earlier_rows(matrix.T, matrix[:, rows.start :], rows)
            if not factor_rows(matrix[rows, rows.start :]):
                return None
        return cls(matrix)

    def whitened(self, columns: Floats) -> Floats:
        """The solution of U'X = columns."""
        return _substituted(self.upper.T, columns)

    def solved(self, columns: Floats) -> Floats:
        """The solution of MX = columns."""
        return _substituted(self.upper[::-1, ::-1], self.whitened(columns)[::-1])[::-1]

    def inverse_extremes(self) -> Floats:
        """Entries of M's inverse, among which are the lowest and the highest."""

        def extremes(columns: slice) -> tuple[float, float]:
            # A corner of the inverse depends only on the same corner of U.
            corner = self.upper[columns.start :, columns.start :]
            part = Cholesky(corner).solved(np.eye(len(corner), columns.stop - columns.start))
            return part.min(), part.max()

        return np.array(parallel_map(extremes, batch_slices(len(self.upper), 1, _INVERSE_COLUMNS)))


def _substituted(lower: Floats, columns: Floats) -> Floats:
    solution = np.array(columns, order="C")
    for rows in batch_slices(len(lower), 1, _BLOCK_ROWS):
        _subtract_earlier_rows(lower, solution, rows)
        substitute_rows(lower[rows, rows], solution[rows])
    return solution


def _subtract_earlier_rows(lower: Floats, solution: Floats, rows: slice) -> None:
    factors = np.negative(lower[rows, : rows.start], order="K")
    parallel_map(
        lambda part: add_product(
            solution[rows, part], factors, solution[: rows.start, part], False
        ),
        batch_slices(solution.shape[1] if rows.start else 0, 1, _TASK_COLUMNS),
    )
