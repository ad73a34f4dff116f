import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import wekalike
from wekalike import DataError, WekalikeWarning
from wekalike.classifiers import J48, NaiveBayes


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(0)
    size = random.normal(size=60)
    frame = pd.DataFrame(
        {
            "size": size,
            "count": pd.array(random.integers(0, 5, 60), dtype="Int64"),
            "colour": random.choice(["red", "blue"], 60),
            "grade": pd.Categorical(random.integers(1, 4, 60)),
            "paid": random.random(60) < 0.5,
            "wait": pd.to_timedelta(random.integers(0, 99, 60), "s"),
            "day": pd.date_range("2024-01-01", periods=60),
            "y": (size > 0).astype(int),
        }
    )
    frame.loc[1, ["size", "count", "colour", "grade", "wait", "day"]] = None
    return frame


def test_frames_dicts_and_arrays_predict_as_a_data_set_does(frame):
    model = J48(unpruned=True).fit(frame.assign(y=np.arange(60) % 2))
    data = wekalike.from_pandas(frame, like=model)
    expected = data.blanked().values
    shuffled = frame.iloc[:, ::-1].assign(extra="x")
    for rows in (frame, shuffled, shuffled[:5], frame.to_dict("records"), frame.iloc[0], data.x):
        cells = model.row_reader.read(rows).values
        assert_array_equal(cells, expected[: len(cells)])
    assert_array_equal(model.predict(data.x[0]), model.predict(data)[:1])
    assert model.header.classes == ("0", "1")
    assert model.distribution([]).shape == (0, 2)


@pytest.mark.parametrize("rows", [1, 60])
def test_a_new_label_is_missing_with_a_warning(frame, rows):
    frame = frame.drop(columns="day")
    model = NaiveBayes().fit(frame)
    with pytest.warns(WekalikeWarning, match="'green'"):
        answer = model.distribution(frame[:rows].assign(colour="green"))
    assert_array_equal(answer, model.distribution(frame[:rows].assign(colour=None)))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"size": 1}, "no column 'colour'"),
        ({"size": "big", "colour": "red"}, "'big' in column 'size' is not a number"),
        ({"size": "5%", "colour": "red"}, "not a number"),
        ({"size": [1, 2], "colour": ["red", "red"]}, "pass a list of dicts"),
        ([1, 2], "not the index"),
        (np.ones((2, 3)), "each of the 2 features"),
    ],
)
def test_rows_that_do_not_fit_are_refused(frame, rows, message):
    with pytest.raises(DataError, match=message):
        NaiveBayes().fit(frame[["size", "colour", "y"]]).predict(rows)


def test_a_dict_needs_no_pandas():
    code = (
        "import sys, wekalike; data = wekalike.load_dataset('iris');"
        "model = wekalike.Classifier.from_spec('J48').fit(data);"
        "print(*model.predict_labels(dict.fromkeys(data.header.names, 0)), 'pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "Iris-setosa False\n"
