import numpy as np
import pytest

from wekalike.data import Attribute
from wekalike.errors import DataError, WekalikeWarning
from wekalike.formats import read_data, write_data

ATTRIBUTES = "day: ignore.\nthe sky: clear sky, rain. | note\ntemp: continuous.\n"


def test_c45_puts_the_class_last(read, tmp_path):
    (tmp_path / "golf.data").write_text("1,clear sky,21.5,play.\n| note\n2, rain, ?, stay | x\n")
    data = read("| golf\nplay, stay.\n\n" + ATTRIBUTES, "golf.names")
    assert (data.header.relation, data.header.class_index) == ("golf", 2)
    assert data.header.attributes == (
        Attribute.nominal("the sky", ["clear sky", "rain"]),
        Attribute("temp"),
        Attribute.nominal("Class", ["play", "stay"]),
    )
    np.testing.assert_array_equal(data.values, [[0, 21.5, 0], [1, np.nan, 1]])
    assert read_data(tmp_path / "golf.data").header == data.header


def test_c45_may_name_an_attribute_as_the_class(read, tmp_path):
    (tmp_path / "golf.data").write_text("1,rain,2.\n")
    data = read("the sky.\n" + ATTRIBUTES, "golf.names")
    assert (data.header.names, data.header.class_index) == (("the sky", "temp"), 0)


@pytest.mark.parametrize(
    ("names", "rows", "message"),
    [
        ("a, b.\ntemp\n", "", r"golf.names, line 2: .*'temp'"),
        ("a, a.\n", "", r"golf.names, line 1: .*twice"),
        ("a, b.\nx: continuous\nx: p\n", "", r"golf.names, line 3: .*'x'"),
        ("a, b.\nx: continuous\n", "1,a\n2,c\n", r"golf.data, line 2: 'c' .*'Class'"),
        ("a, b.\nx: continuous\n", "1,a\n2\n", r"golf.data, line 2: .*'Class'"),
    ],
)
def test_bad_c45_files(read, tmp_path, names, rows, message):
    (tmp_path / "golf.data").write_text(rows)
    with pytest.raises(DataError, match=message):
        read(names, "golf.names")


@pytest.mark.parametrize(
    ("names", "rows", "labels"),
    [
        ("yes, no.\ng: discrete 20.\n", "q,yes\np,no\n", ("q", "p")),
        ("yes,\nno.\ng:\n p, | note\n q\n , r.\n", "q,yes\n", ("p", "q", "r")),
        ("yes, no. g: p, q.\n", "q,yes\n", ("p", "q")),
        ("yes, no\nno. of g: Rome, St. Louis\n", "Rome,yes\n", ("Rome", "St. Louis")),
        ("yes, no.\ng: 10:30,\n11:00.\n", "11:00,yes\n", ("10:30", "11:00")),
        ("yes, no.\ng: a\\,b, c\\|d, e\\..\n", "a\\,b,yes\n c\\|d,no |x\n", ("a,b", "c|d", "e.")),
    ],
)
def test_c45_declarations(read, tmp_path, names, rows, labels):
    (tmp_path / "golf.data").write_text(rows)
    data = read(names, "golf.names")
    assert [each.labels for each in data.header.attributes] == [labels, ("yes", "no")]
    assert len(data) == rows.count("\n")


def test_c45_test_rows_and_dates(read, refusal, tmp_path):
    assert "golf.names beside it" in refusal("1,2\n", "golf.data")
    (tmp_path / "golf.names").write_text("yes, no.\nday: date.\n")
    data = read("|1x3 note\n2020/01/02,no.\n", "golf.test")
    assert (data.header.attributes[0].kind.value, data.targets.tolist()) == ("date", [1])


def test_libsvm_indices_may_start_at_zero(read):
    data = read("1 1:2 0:3\n", "data.libsvm")
    assert (data.header.names, data.values.tolist()) == (("att_0", "att_1", "class"), [[3, 2, 1]])
    assert read("5 1:4\n", "test.libsvm", like=data.header).values.tolist() == [[0, 4, 5]]


def test_libsvm_indices_that_training_lacks_are_left_out(read):
    header = read("1 2:1\n", "data.libsvm").header
    with pytest.warns(WekalikeWarning, match="such as 9"):
        data = read("5 1:4 9:1\n6 0:1\n", "test.libsvm", like=header)
    assert data.values.tolist() == [[4, 0, 5], [0, 0, 6]]


def test_libsvm_is_sparse_with_its_class_last(read):
    data = read("# note\n+1 3:2 1:0.5\n\n0\t2:-1e1 # note\r\n-1", "data.libsvm")
    assert data.is_sparse
    assert (data.header.names, data.header.class_index) == (("att_1", "att_2", "att_3", "class"), 3)
    assert data.values.tolist() == [[0.5, 0, 2, 1], [0, -10, 0, 0], [0, 0, 0, -1]]
    narrower = read("1 1:4", "test.libsvm", like=data.header)
    assert narrower.values.tolist() == [[4, 0, 0, 1]]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("1 :1", "':1'"),
        ("1 qid:3", "ranking"),
        ("1 2:x", "'2:x'"),
        ("1 2:", "'2:'"),
        ("yes 1:1", "'yes'"),
        ("1 2:1 1:1 2:1", "index 2 twice"),
        ("1 99999999999:1", "99999999999"),
    ],
)
def test_bad_libsvm_rows(refusal, row, fault):
    message = refusal(f"1 1:1\n\n{row}\n", "data.libsvm")
    assert "line 3:" in message
    assert fault in message


def test_libsvm_cannot_hold_missing_values(load, tmp_path):
    with pytest.raises(DataError, match="row 1 has one for 'wage-increase-second-year'"):
        write_data(load("labor"), tmp_path / "labor.libsvm")
