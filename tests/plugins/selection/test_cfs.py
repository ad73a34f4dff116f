import itertools
import tracemalloc

import numpy as np
import pytest

from wekalike import Evaluator, Search
from wekalike.data import Attribute, Dataset, Header
from wekalike_plugins.attribute_selection import _counts, _pearson


def dataset(*columns):
    """Columns of integers are nominal, and the last is the class."""
    attributes = tuple(
        Attribute.nominal(f"a{number}", map(str, range(column.max() + 1)))
        if column.dtype.kind == "i"
        else Attribute(f"a{number}")
        for number, column in enumerate(columns)
    )
    return Dataset(Header("r", attributes, len(columns) - 1), np.column_stack(columns))


def selected(data, options=""):
    evaluator = Evaluator.from_spec(f"CfsSubsetEval {options}")
    return Search.from_spec("BestFirst").select(evaluator, data).columns


@pytest.mark.parametrize("kind", [int, float])
@pytest.mark.parametrize("options", ["", "-L"])
def test_independent_attributes_are_selected_if_they_tell_the_class(kind, options):
    first, noise, second = np.array(list(itertools.product((0, 1), repeat=3)) * 10).T
    data = dataset(first, noise, second, np.zeros(80, dtype=int), (first & second).astype(kind))
    assert selected(data, options) == (0, 2)


@pytest.mark.parametrize(("factor", "shift"), [(1e-8, 0), (1e8, 0), (1, 1e9)])
def test_the_units_of_one_attribute_do_not_hide_any(factor, shift):
    first, second, noise = np.random.default_rng(1).normal(size=(3, 200))
    constant = np.full(200, 0.1 + shift)
    data = dataset(first * factor + shift, second, noise, constant, first + second)
    assert selected(data, "-L") == (0, 1)


@pytest.mark.parametrize("kind", [int, float])
def test_columns_of_ids_take_little_memory(kind):
    rows = np.arange(4000)
    data = dataset(rows, rows // 2, (rows % 2).astype(float), (rows % 2).astype(kind))
    tracemalloc.start()
    try:
        assert 2 in selected(data)
        assert tracemalloc.get_traced_memory()[1] < 10e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("spread", [False, True])
def test_large_tables_give_what_small_ones_do(monkeypatch, spread):
    random = np.random.default_rng(2)
    data = dataset(*(random.integers(labels, size=90) for labels in (30, 9, 4, 4, 1, 3, 2)))
    cells = np.where(random.random((90, 7)) < [0.2, 0.3, 0, 0, 0.1, 1, 0], np.nan, data.values)
    cells[:50, 2] = cells[45:, 3] = np.nan  # These two are never known together.
    tables = _counts.CountTables(Dataset(data.header, cells))
    expected = [tables.uncertainties(column, spread_missing=spread) for column in range(7)]
    monkeypatch.setattr(_counts, "_FEW_LABELS", 0)
    monkeypatch.setattr(_counts, "_SMALL_TABLE_CELLS", 0)
    found = [tables.uncertainties(column, spread_missing=spread) for column in range(7)]
    np.testing.assert_allclose(found, expected, atol=1e-12)


def test_blocks_of_columns_change_no_correlation(load, monkeypatch):
    data = load("labor").with_class(1).labelled()
    whole = _pearson.PearsonCorrelations(data, False)
    monkeypatch.setattr(_pearson, "_BLOCK_CELLS", 150)
    blocks = _pearson.PearsonCorrelations(Dataset(data.header, data.sparse_cells()), False)
    for column in (0, 1, 4):
        np.testing.assert_array_equal(blocks.against(column), whole.against(column))
