"""The checks that kernels and distances share, since each gives a matrix between rows."""

from typing import Protocol

import numpy as np

from wekalike.arrays import Floats, read_only
from wekalike.checks.check import Check, expect


class Pairwise(Protocol):
    def matrix(self, x: Floats, z: Floats) -> Floats: ...


def sample_rows() -> Floats:
    """Numbers from 0 to 1 and an indicator column, with a row of zeros and a repeated row."""
    rows = np.random.default_rng(0).random((24, 4))
    rows[:, 3] = rows[:, 3].round()
    rows[0], rows[-1] = 0, rows[1]
    return read_only(rows)


def square_matrix(part: Pairwise) -> Floats:
    return np.array(part.matrix(sample_rows(), sample_rows()), dtype=np.float64)


def rounding_noise(matrix: Floats) -> float:
    """Generous, since the root of a rounding error has only half the digits."""
    return 1e-6 * float(np.abs(matrix).max())


def _has_a_number_per_pair(part: Pairwise) -> None:
    rows = sample_rows()
    for x, z in (rows[:5], rows), (rows[:1], rows[1:2]), (rows[:, :1], rows[:3, :1]):
        values, shape = np.asarray(part.matrix(x, z), dtype=np.float64), (len(x), len(z))
        expect(values.shape == shape, f"matrix returns shape {values.shape}, and not {shape}")
        expect(np.isfinite(values).all(), "matrix returns NaN or an infinity")


def _depends_on_the_pair_alone(part: Pairwise) -> None:
    rows, whole = sample_rows(), square_matrix(part)
    expect(np.array_equal(whole, square_matrix(part)), "two calls give different values")
    for row in range(0, len(rows), 5):
        alone = part.matrix(rows[row : row + 1], rows[2:7])
        is_same = np.abs(alone - whole[row, 2:7]).max() <= rounding_noise(whole)
        expect(is_same, "a pair's value changes with the other rows of the call")


def _is_symmetric(part: Pairwise) -> None:
    whole = square_matrix(part)
    is_same = np.abs(whole - whole.T).max() <= rounding_noise(whole)
    expect(is_same, "a pair's value changes when its rows change places")


MATRIX_CHECKS = (
    Check(
        "matrix",
        _has_a_number_per_pair,
        "Return a finite number for each row of x and each row of z, even for a row of zeros.",
        is_prerequisite=True,
    ),
    Check(
        "a pair alone",
        _depends_on_the_pair_alone,
        "Keep no state, and take no statistic across the rows of x or z.",
    ),
    Check("symmetry", _is_symmetric, "Treat x and z alike."),
)
