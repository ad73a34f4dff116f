import numpy as np
import pytest
from numpy.testing import assert_array_equal

from wekalike.data import Attribute, Dataset, Header, SparseCells
from wekalike.data.conform import Inputs, conform
from wekalike.data.spelling import label_indices
from wekalike.errors import DataError, WekalikeWarning

NAN = np.nan
SIZE = Attribute("size")
COLOUR = Attribute.nominal("colour", ["red", "blue"])
OK = Attribute.nominal("ok", "ny")
HEADER = Header("training", (SIZE, COLOUR, OK), 2)


@pytest.fixture(params=[np.asarray, SparseCells.from_dense], ids=["dense", "sparse"])
def rows(request):
    return lambda attributes, cells: Dataset(
        Header("new", attributes), request.param(np.array(cells, dtype=float))
    )


def test_columns_and_labels_are_matched_by_name(rows):
    attributes = Attribute.nominal("colour", ["blue", "red"]), Attribute("id"), SIZE
    data = conform(rows(attributes, [[0, 7, 1.5], [1, 8, 0], [NAN, 9, NAN]]), HEADER)
    assert (data.header.attributes, data.header.class_index) == (HEADER.attributes, 2)
    assert_array_equal(data.values, [[1.5, 1, NAN], [0, 0, NAN], [NAN, NAN, NAN]])


def test_new_labels_of_features_are_missing_and_counted_in_one_warning(rows):
    colour = Attribute.nominal("colour", ["green", "red", "pink", "unused"])
    data = rows((SIZE, colour, OK), [[1, 0, 0], [2, 1, 1], [3, 2, 1]])
    with pytest.warns(WekalikeWarning, match="2 in 'colour', such as 'green'") as caught:
        assert_array_equal(conform(data, HEADER).column(1), [NAN, 0, NAN])
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ((SIZE, COLOUR, Attribute.nominal("ok", "yx")), "Row 1 has the label 'x' for 'ok'"),
        ((SIZE, Attribute.nominal("color", "ab"), OK), "no column 'colour'.*Did you mean color"),
        ((SIZE, Attribute("colour"), OK), "does not have the type"),
    ],
)
@pytest.mark.parametrize("header", [HEADER, HEADER.with_class(None)])
def test_rows_that_do_not_fit_are_refused(rows, header, attributes, message):
    with pytest.raises(DataError, match=message):
        conform(rows(attributes, [[1, 1, 1]]), header)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["colour", "other"])
def test_an_ignored_column_may_be_absent_or_hold_anything(rows, name):
    data = rows((SIZE, Attribute(name), OK), [[1, 5, 1]])
    assert_array_equal(Inputs.using(HEADER, [0]).conform(data).values, [[1, NAN, 1]])


def test_only_a_sure_spelling_matches():
    assert_array_equal(
        label_indices(["TRUE", "2.0", "02", "Red"], ["red", "2", "1"]), [2, 1, NAN, NAN]
    )
    assert_array_equal(label_indices(["1", "true"], ["True", "true"]), [NAN, 1])


def test_wide_sparse_rows_stay_sparse():
    words = tuple(Attribute(f"w{number}") for number in range(6))
    colour = Attribute.nominal("colour", ["green", "blue", "red"])
    cells = SparseCells.from_dense(np.column_stack([np.eye(6)[:3], [0, 1, 2]]))
    with pytest.warns(WekalikeWarning):
        data = conform(
            Dataset(Header("new", (*words, colour)), cells), Header("t", (COLOUR, *words, OK), 7)
        )
    assert data.is_sparse
    assert_array_equal(data.values, np.column_stack([[NAN, 1, 0], np.eye(6)[:3], [NAN] * 3]))
