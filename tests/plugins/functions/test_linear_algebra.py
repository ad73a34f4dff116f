import numpy as np
import pytest

from wekalike_plugins.classifiers.functions._cholesky import Cholesky
from wekalike_plugins.common.products import cross_products, product


def random(*shape):
    return np.random.default_rng(shape).normal(size=shape)


def summed_in_order(left, right):
    return sum(np.outer(column, row) for column, row in zip(left.T, right, strict=True))


@pytest.mark.parametrize("level", ["plain", "avx2", "avx512"])
@pytest.mark.parametrize(
    ("rows", "terms", "width"), [(1, 1, 1), (0, 3, 2), (7, 300, 61), (9, 2, 0)]
)
def test_a_product_adds_its_terms_in_order(monkeypatch, level, rows, terms, width):
    monkeypatch.setenv("WEKALIKE_SIMD", level)
    left, right = random(terms, rows).T[::-1], random(terms, width)
    np.testing.assert_array_equal(product(left, right), summed_in_order(left, right))
    np.testing.assert_array_equal(cross_products(right, right), summed_in_order(right.T, right))


@pytest.mark.parametrize("size", [1, 96, 97, 501])
def test_a_factor_solves_and_inverts_from_the_upper_triangle(size):
    rows, right = random(size, 5), random(size, 3)
    matrix = rows @ rows.T + np.eye(size)
    factor = Cholesky.in_place_of(np.triu(matrix))
    np.testing.assert_allclose(matrix @ factor.solved(right), right, atol=1e-10)
    inverse, extremes = np.linalg.inv(matrix), factor.inverse_extremes()
    assert [extremes.min(), extremes.max()] == pytest.approx([inverse.min(), inverse.max()])


@pytest.mark.parametrize("last", [0, -1, np.nan, np.inf])
def test_only_a_positive_definite_matrix_has_a_factor(last):
    assert Cholesky.in_place_of(np.diag([1.0] * 99 + [last])) is None
