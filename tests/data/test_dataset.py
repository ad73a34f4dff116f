import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.data.text import row_text
from wekalike.errors import DataError

HEADER = Header(
    "shapes",
    (
        Attribute("size"),
        Attribute.nominal("colour", ["red", "dark blue"]),
        Attribute.nominal("ok", "ny"),
    ),
    class_index=2,
)
CELLS = np.array([[1.5, 0, 1], [0, 1, 0], [np.nan, 1, np.nan]])


@pytest.fixture(params=["dense", "sparse"])
def data(request):
    return Dataset(HEADER, CELLS if request.param == "dense" else SparseCells.from_dense(CELLS))


def test_features_and_class(data):
    assert_array_equal(data.x, CELLS[:, :2])
    assert data.y.tolist() == [1, 0, -1]
    assert len(data.labelled()) == 2


def test_views_share_the_table_and_compose(data):
    view = data.take([2, 0, 0], np.array([1.0, 2, 3])).select([2, 0]).take([1, 0])
    assert view.table is data.table
    assert view.header.class_index == 0
    assert view.is_sparse == data.is_sparse
    assert_array_equal(view.values, [[1, 1.5], [np.nan, np.nan]])
    assert view.weights.tolist() == [2, 1]


def test_a_blanked_class_is_hidden_from_every_accessor(data):
    blank = data.blanked().take([0, 1])
    columns = [blank.values[:, 2], blank.column(2), blank.sparse_cells().dense()[:, 2]]
    assert np.isnan([*np.concatenate(columns), blank.row(0)[2]]).all()
    assert np.isnan(blank.with_class(0).column(2)).all()


def test_nothing_can_be_written(data):
    for array in (data.values, data.x, data.weights, data.targets):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_a_pickle_holds_only_the_view(data):
    copy = pickle.loads(pickle.dumps(data.take([1])))
    assert copy.table.cells.shape == (1, 3)
    assert_array_equal(copy.values, CELLS[[1]])


def test_rows_print_in_the_form_that_they_were_read_in(data):
    assert row_text(data, 1) == ("{1 'dark blue'}" if data.is_sparse else "0,'dark blue',n")


@pytest.mark.parametrize("cell", [2, -1, 0.5, np.inf])
def test_a_cell_that_is_no_label_is_refused(cell):
    with pytest.raises(DataError, match="colour"):
        Dataset(HEADER, np.array([[0, cell, 0]], dtype=float))


@pytest.mark.parametrize(
    ("starts", "columns"), [([0, 2], [1, 0]), ([0, 2], [0, 3]), ([0, 1], [0, 1])]
)
def test_malformed_sparse_cells_are_refused(starts, columns):
    with pytest.raises(DataError):
        SparseCells(np.array(starts), np.array(columns), np.ones(2), 3)


@pytest.mark.parametrize("weights", [[1, -1, 1], [1, np.nan, 1], [1e300] * 3, [1.7e308] * 3])
def test_weights_that_are_no_counts_are_refused(data, weights):
    weights = np.array(weights, dtype=float)
    for make in (
        lambda: Dataset(HEADER, CELLS, weights),
        lambda: data.with_weights(weights),
        lambda: data.take([0, 1, 2], weights),
    ):
        with pytest.raises(DataError, match="weight"):
            make()


def test_a_pickled_view_holds_only_its_own_texts():
    header = Header("notes", (Attribute("note", Kind.STRING),))
    data = Dataset(header, np.array([[0.0], [1], [np.nan]]), pools={0: ("private", "public")})
    pickled = pickle.dumps(data.take([1, 2]))
    assert b"private" not in pickled
    assert [row_text(pickle.loads(pickled), row) for row in range(2)] == ["public", "?"]


def test_a_header_built_from_lists_equals_one_built_from_tuples():
    from_lists = Header("shapes", [Attribute("shape", Kind.NOMINAL, ["round", "flat"])])
    assert {from_lists} == {Header("shapes", (Attribute.nominal("shape", ["round", "flat"]),))}
