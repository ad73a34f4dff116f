import numpy as np
import pytest

from wekalike.data import SparseCells
from wekalike.errors import DataError


def table(seed, shape):
    draw = np.random.default_rng(seed)
    return draw.choice([0, 0, 0, 1, 2.5, np.nan], shape)


@pytest.mark.parametrize("shape", [(0, 3), (1, 1), (9, 7)])
def test_every_move_does_what_it_does_to_a_dense_table(shape):
    dense, other = table(1, shape), table(2, shape)
    cells, other_cells = SparseCells.from_dense(dense), SparseCells.from_dense(other)
    rows = np.arange(shape[0]).repeat(2)[::-1]
    columns = np.array([-1, 0, 0])
    replaced = dense.copy()
    replaced[:, shape[1] // 2] = other[:, 0]
    for result, expected in [
        (cells.take(rows), dense[rows]),
        (cells.select(columns), dense[:, columns]),
        (cells.transposed(), dense.T),
        (cells.keeping(cells.values == 1), dense == 1),
        (cells.beside(other_cells), np.hstack([dense, other])),
        (SparseCells.stacked([cells, other_cells], shape[1]), np.vstack([dense, other])),
        (cells.with_column(shape[1] // 2, other[:, 0]), replaced),
    ]:
        np.testing.assert_array_equal(result.dense(), expected)


@pytest.mark.parametrize(
    ("starts", "columns"),
    [([0, 2], [1, 1]), ([0, 2], [0, 3]), ([0, 1], [-1]), ([0, 2, 1], [0]), ([0, 3], [0, 1])],
)
def test_malformed_cells_never_reach_a_kernel(starts, columns):
    with pytest.raises(DataError):
        SparseCells(np.array(starts), np.array(columns), np.ones(len(columns)), 3)


def test_moves_refuse_what_does_not_fit():
    cells = SparseCells.from_dense(np.ones((2, 2)))
    with pytest.raises(IndexError):
        cells.take(np.array([2]))
    with pytest.raises(ValueError, match="as many rows"):
        cells.beside(cells.take(np.array([0])))
    with pytest.raises(DataError):
        cells.merged(cells)
