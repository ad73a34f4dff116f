import numpy as np
import pytest

from wekalike import Attribute, Dataset, Header
from wekalike.evaluators import CorrelationAttributeEval
from wekalike.searches import Ranker


def merits(data):
    return Ranker().select(CorrelationAttributeEval(), data).merits


def numbers(**columns):
    return Dataset(Header("r", tuple(map(Attribute, columns))), np.array([*columns.values()]).T)


def test_a_strong_negative_correlation_ranks_first():
    data = numbers(flat=[0.1] * 3, weak=[1, 3, 2], mirror=[-1, -2, -3], y=[1, 2, 3])
    assert list(merits(data).items()) == [("mirror", 1), ("weak", 0.5), ("flat", 0)]


def test_nothing_correlates_with_a_constant_class():
    data = numbers(x=[1, 2, 3], y=[0.1] * 3).with_class(-1)
    assert merits(data) == {"x": 0}
    assert merits(data.with_targets(np.zeros(3), Attribute.nominal("c", "pq"))) == {"x": 0}


@pytest.mark.parametrize("name", ["labor", "cpu.with.vendor"])
def test_sparse_rows_score_as_dense_ones_do(load, name):
    dense = load(name)
    assert merits(Dataset(dense.header, dense.sparse_cells())) == pytest.approx(merits(dense))


def test_a_column_of_ids_needs_no_square_table():
    count = 50_000
    ids = Attribute.nominal("id", map(str, range(count)))
    header = Header("r", (ids, Attribute.nominal("c", "pq")))
    data = Dataset(header, np.column_stack([np.arange(count), np.arange(count) % 2]))
    assert merits(data)["id"] == pytest.approx((count - 1) ** -0.5)
