import datetime
import decimal

import arff
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import wekalike
from wekalike import DataError, Kind, from_liac, from_numpy, from_pandas, from_scipy, to_pandas
from wekalike.classifiers import J48
from wekalike.formats import arff_text
from wekalike.java.calendar import reread_local_zone
from wekalike.java.dates import DEFAULT_DATE_PATTERN, parse_date

NAN = np.nan


def assert_same(ours, theirs):
    assert ours.header.attributes == theirs.header.attributes
    np.testing.assert_array_equal(ours.values, theirs.values)


@pytest.mark.parametrize(
    ("column", "kind", "labels", "cells"),
    [
        ([1.5, NAN], Kind.NUMERIC, (), [1.5, NAN]),
        (pd.array([1, None], "Int64"), Kind.NUMERIC, (), [1, NAN]),
        (pd.Series([2, pd.NA, None], dtype=object), Kind.NUMERIC, (), [2, NAN, NAN]),
        ([decimal.Decimal("0.5"), None], Kind.NUMERIC, (), [0.5, NAN]),
        ([None, None], Kind.NUMERIC, (), [NAN, NAN]),
        (pd.to_timedelta(["90s", None]), Kind.NUMERIC, (), [90, NAN]),
        ([True, False], Kind.NOMINAL, ("False", "True"), [1, 0]),
        ([True, None], Kind.NOMINAL, ("False", "True"), [1, NAN]),
        (pd.array([None, True], "boolean"), Kind.NOMINAL, ("False", "True"), [NAN, 1]),
        (["b", None, "a", "?"], Kind.NOMINAL, ("b", "a", "?"), [0, NAN, 1, 2]),
        ([1, "x", "1", NAN], Kind.NOMINAL, ("1", "x"), [0, 1, 0, NAN]),
        (pd.Categorical(["a", None], ["z", "a"]), Kind.NOMINAL, ("z", "a"), [1, NAN]),
        (pd.Categorical([2.0, 0.5]), Kind.NOMINAL, ("0.5", "2"), [1, 0]),
        (pd.to_datetime(["1970-01-02", None]), Kind.DATE, (), [86_400_000, NAN]),
        (pd.to_datetime(["1970-01-01T01:00+01:00"]), Kind.DATE, (), [0]),
        ([datetime.date(1969, 12, 31), None], Kind.DATE, (), [-86_400_000, NAN]),
    ],
)
def test_each_type_of_column(column, kind, labels, cells):
    data = from_pandas(pd.DataFrame({"a": column}))
    [attribute] = data.header.attributes
    assert (attribute.kind, attribute.labels) == (kind, labels)
    np.testing.assert_array_equal(data.column(0), cells)
    assert_same(from_pandas(to_pandas(data)), data)


def test_a_frame_gives_the_tree_that_its_csv_file_gives(load, cli, tmp_path):
    frame = to_pandas(load("weather.numeric")).astype({"outlook": str, "windy": str, "play": str})
    frame.to_csv(tmp_path / "weather.csv", index=False)
    assert str(J48().fit(from_pandas(frame))) in cli("J48 -t weather.csv -no-cv").out


def test_choosing_class_labels_text_and_weights():
    frame = pd.DataFrame({"y": [10, 2, NAN], "note": ["a b", None, "c"], "w": [1, 2, 3], 0: 7})
    data = from_pandas(frame, "y", nominal="y", text=["note"], weights="w")
    assert (data.header.names, data.header.classes) == (("y", "note", "0"), ("2", "10"))
    assert arff_text(data).endswith("10,'a b',7\n2,?,7,{2}\n?,c,7,{3}\n")
    assert from_pandas(frame, 0).header.class_index == 3
    assert from_pandas(frame, None).header.class_index is None
    back = to_pandas(data, weights="w")
    assert (back["w"].tolist(), back["note"][2]) == ([1, 2, 3], "c")


def test_frames_and_data_sets_share_no_memory():
    frame = pd.DataFrame({"a": [1.0, 2.0], "b": [3.0, 4.0]})
    data = from_pandas(frame)
    frame.iloc[0, 0] = 9
    back = to_pandas(data)
    back.iloc[1, 0] = 9
    assert data.column(0).tolist() == [1, 2]


def test_new_rows_are_read_under_the_training_header():
    training = from_pandas(pd.DataFrame({"k": [1, 2], "c": ["x", "y"], "y": "a"}), nominal=["k"])
    rows = pd.DataFrame({"id": [5, 6], "c": ["y", "new"], "k": [2.0, NAN]})
    data = from_pandas(rows, like=training, unseen="missing")
    np.testing.assert_array_equal(data.values, [[1, 1, NAN], [NAN, NAN, NAN]])
    with pytest.raises(DataError, match="Row 2 has the label 'new' for 'c', whose labels are x, y"):
        from_pandas(rows, like=training)
    with pytest.raises(DataError, match="no column 'k'"):
        from_pandas(rows.drop(columns="k"), like=training)


def test_times_with_no_zone_are_local_as_in_files(monkeypatch):
    texts = ["2024-01-05T12:00:00", "2024-03-31T01:59:00", "2024-03-31T03:00:00"]
    frame = pd.DataFrame({"t": pd.to_datetime(texts)})
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "Europe/Berlin")
            reread_local_zone()
            data = from_pandas(frame)
            assert data.column(0).tolist() == [
                parse_date(text, DEFAULT_DATE_PATTERN) for text in texts
            ]
            assert data.column(0)[2] - data.column(0)[1] == 60_000
            assert (to_pandas(data)["t"] == frame["t"]).all()
    finally:
        reread_local_zone()


def test_fractions_of_a_second_survive_a_file(tmp_path):
    data = from_pandas(pd.DataFrame({"t": pd.to_datetime(["2020-02-29 23:59:59.125"])}))
    wekalike.write_data(data, tmp_path / "t.arff")
    assert_same(wekalike.read_data(tmp_path / "t.arff"), data)


@pytest.mark.parametrize(
    ("convert", "message"),
    [
        (lambda: from_pandas(pd.DataFrame([[1, 2]], columns=["a", "a"])), "Two columns"),
        (lambda: from_pandas(pd.DataFrame({"size": [1]}), "sise"), "Did you mean size"),
        (lambda: from_pandas(pd.DataFrame({"a": [1j]})), "complex"),
        (lambda: from_pandas(pd.DataFrame({"a": [1]}), weights=[-1]), "negative"),
        (
            lambda: from_pandas(pd.DataFrame({"x0": ["a"]}), like=from_numpy([[1]])),
            "'x0' is not a number",
        ),
        (lambda: from_numpy([1, 2]), "rows and columns"),
        (lambda: from_numpy([["a"]]), "numbers only"),
        (lambda: from_numpy([[1]], [1, 2]), "one value for each of 1 rows"),
        (lambda: from_numpy([[1]], names=["a", "b"]), "1 columns, and 2"),
        (lambda: from_numpy(sparse.eye_array(2)), "from_scipy"),
        (lambda: wekalike.to_numpy(from_pandas(pd.DataFrame({"a": ["x"]}), text="a")), "string"),
        (lambda: from_liac({"attributes": [("a", "DATE")], "data": []}), "type 'DATE'"),
        (lambda: from_liac({"attributes": [("a", "REAL")], "data": [[1, 2]]}), "Row 1 has 2"),
        (lambda: from_liac({"attributes": [("a", ["x"])], "data": [["y"]]}), "label 'y'"),
        (lambda: from_liac({"attributes": [("a", "REAL")], "data": [{3: 1}]}), "outside 0 to 0"),
    ],
)
def test_bad_input_is_explained(convert, message):
    with pytest.raises(DataError, match=message):
        convert()


@pytest.mark.parametrize(
    ("y", "regression", "classes", "cells"),
    [
        ([10, 9], None, ("9", "10"), [1, 0]),
        (["b", None], None, ("b",), [0, NAN]),
        ([1.0, 0.0], None, (), [1, 0]),
        ([1.0, NAN], False, ("1",), [0, NAN]),
        ([10, 9], True, (), [10, 9]),
    ],
)
def test_the_class_of_a_matrix(y, regression, classes, cells):
    data = from_numpy(np.eye(2), y, regression=regression)
    assert data.header.classes == classes
    np.testing.assert_array_equal(data.targets, cells)


def test_matrices_round_trip_with_the_class_in_any_place(load):
    data = load("labor").with_class(4)
    assert_same(from_numpy(*wekalike.to_numpy(data), like=data), data)
    assert_same(from_scipy(*wekalike.to_scipy(data), like=data), data)


def test_masked_cells_are_missing_and_the_array_is_copied():
    x = np.ma.array([[1, 2]], mask=[[False, True]])
    data = from_numpy(x)
    x[0, 0] = 5
    np.testing.assert_array_equal(data.values, [[1, NAN]])


def test_sparse_data_stays_sparse():
    size = 50_000  # 20 GB if it were dense
    matrix = sparse.coo_array(([1.0, 2.0, 4.0], ([7, 7, 0], [9, 9, 5])), shape=(size, size))
    x, y = wekalike.to_scipy(from_scipy(matrix, np.arange(size) % 2))
    assert (x.nnz, x[7, 9], y[1]) == (2, 3, "1")
    small = from_scipy(sparse.eye_array(3), ["a", "b", "a"])
    again = from_pandas(to_pandas(small))
    assert again.is_sparse
    assert_same(again, small)


@pytest.mark.parametrize("encode_nominal", [False, True])
@pytest.mark.parametrize("layout", [arff.DENSE, arff.LOD, arff.COO])
def test_liac_reads_what_we_hand_it_and_back(load, layout, encode_nominal):
    data = load("labor")
    given = data if layout == arff.DENSE else from_scipy(*wekalike.to_scipy(data), like=data)
    text = arff.dumps(wekalike.to_liac(given))
    again = from_liac(arff.loads(text, encode_nominal=encode_nominal, return_type=layout))
    assert again.is_sparse == (layout != arff.DENSE)
    assert_same(again, data)


def test_liac_gets_strings_and_dates_as_text():
    frame = pd.DataFrame({"note": ["hi", None], "day": pd.to_datetime(["2001-02-03", None])})
    document = wekalike.to_liac(from_pandas(frame, text="note"))
    assert document["data"] == [["hi", "2001-02-03T00:00:00"], [None, None]]
    assert wekalike.to_liac(from_liac(document)) == document


@pytest.mark.parametrize("name", ["to_pandas", "to_numpy", "to_scipy", "to_liac"])
def test_weights_are_left_out_only_if_asked(name):
    data, convert = from_numpy([[1], [2]], [0, 1], weights=[4, 1]), getattr(wekalike, name)
    with pytest.raises(DataError, match="have weights"):
        convert(data)
    assert str(convert(data, drop_weights=True)) == str(convert(data.with_weights(np.ones(2))))


def test_the_repeated_hour_of_autumn_keeps_its_two_instants(monkeypatch, tmp_path):
    times = pd.to_datetime(["2021-10-31 00:15", "2021-10-31 01:15", None], utc=True)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Europe/Berlin")
        reread_local_zone()
        data = from_pandas(pd.DataFrame({"when": times, "y": 1.0}))
        wekalike.write_data(data, tmp_path / "times.arff")
        back = wekalike.read_data(tmp_path / "times.arff"), from_pandas(to_pandas(data))
    reread_local_zone()
    assert np.diff(data.column(0))[0] == 3_600_000
    for each in back:
        np.testing.assert_array_equal(each.values, data.values)


@pytest.mark.parametrize("labels", [["FALSE", "TRUE"], [False, True], ["0", "1"]])
@pytest.mark.parametrize("given", [[True, False], [1, 0], [1.0, 0.0], ["true", "False"]])
def test_truth_values_match_in_any_spelling(labels, given):
    training = from_pandas(pd.DataFrame({"wet": labels, "y": "a"}))
    assert from_pandas(pd.DataFrame({"wet": given}), like=training).column(0).tolist() == [1, 0]


def test_columns_keep_their_values():
    frame = pd.DataFrame(
        {
            "price": [decimal.Decimal("2.5"), 3],
            "id": [2**62, 2**62 + 1],
            "dose": np.array([0.3, 0.7], "f4"),
        }
    )
    data = from_pandas(frame, nominal="dose")
    assert data.values.tolist() == [[2.5, 0, 0], [3, 1, 1]]
    assert data.header.attributes[1].labels == (str(2**62), str(2**62 + 1))
    assert data.header.classes == ("0.3", "0.7")


def test_a_frame_needs_only_the_columns_that_the_model_uses():
    frame = pd.DataFrame({"id": list("abcd"), "x": [1, 2, 8, 9], "y": list("ppqq")})
    scheme = wekalike.Classifier.from_spec('FilteredClassifier -F "Remove -R 1" -W IBk')
    model = scheme.fit(from_pandas(frame))
    for rows in ({"x": [9]}, {"id": ["z"], "x": [9]}):
        assert model.predict_labels(from_pandas(pd.DataFrame(rows), like=model)) == ["q"]
    with pytest.warns(wekalike.WekalikeWarning, match="1 in 'y'"):
        from_pandas(pd.DataFrame({"x": [9], "y": ["r"]}), like=model, unseen="missing")


def test_a_matrix_with_other_names_than_the_models_is_refused():
    training = from_numpy([[1, 2]], [0], names=["a", "b"])
    with pytest.raises(DataError, match="in order"):
        from_numpy([[2, 1]], names=["b", "a"], like=training)
