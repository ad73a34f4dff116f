import csv

import numpy as np
import pytest

import wekalike
from wekalike import Attribute, Dataset, Header, WekalikeError
from wekalike.evaluation.folding import Folding
from wekalike.java.random import Random


def rows(keys, labels=None):
    attributes = (Attribute("key"), Attribute("noise"), Attribute.nominal("class", "ab"))
    labels = np.arange(len(keys)) % 2 if labels is None else labels
    noise = np.random.default_rng(0).random(len(keys))
    return Dataset(Header("rows", attributes, 2), np.column_stack([keys, noise, labels]))


@pytest.fixture
def patients():
    keys = np.repeat(np.arange(60), np.arange(60) % 4 + 3)
    return rows(keys, (np.random.default_rng(1).random(60) < 0.4)[keys])


def test_a_group_lies_in_one_fold_and_folds_are_even(patients):
    splits = Folding(group="key").splits(patients, 5, Random(1))
    keys = patients.column(0)
    for train, test in splits:
        assert not set(keys[train]) & set(keys[test])
        assert len(train) + len(test) == len(patients)
        assert abs(patients.y[test].mean() - patients.y.mean()) < 0.08
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(len(patients)))
    other = Folding(group="key").splits(patients, 5, Random(2))
    assert set(other[0].test) != set(splits[0].test)


def test_no_fold_is_empty_beside_one_large_group():
    splits = Folding(group="key").splits(rows([0] * 50 + [1, 2, np.nan, np.nan]), 5, Random(1))
    assert sorted(len(split.test) for split in splits) == [1, 1, 1, 1, 50]


def test_the_group_is_not_learnt_from(patients):
    grouped = wekalike.cross_validate("IBk", patients, group="key")
    alone = wekalike.cross_validate(
        "IBk", rows(-(patients.column(0) ** 2), patients.y), group="key"
    )
    assert np.array_equal(grouped.distribution, alone.distribution)


def test_each_fold_trains_on_all_that_is_earlier_than_its_test_rows():
    times = np.random.default_rng(2).choice([1, 1, 1, 1, 1, 2, 3, 4, 5, 6], 200)
    splits = Folding(time="key").splits(rows(times), 4, Random(1))
    for train, test in splits:
        assert sorted(train) == np.flatnonzero(times < times[test].min()).tolist()
    assert len(splits) == 4
    assert len(splits[-1].train) + len(splits[-1].test) == 200


@pytest.mark.parametrize(
    ("keys", "options", "message"),
    [
        ([1, 1, 2, 2], {"group": "key"}, "2 groups, too few for 3 folds"),
        ([1, 1, 2, 3], {"time": "key"}, "3 different times"),
        ([1, 2, 3, np.nan], {"time": "key"}, "missing in 1 of the rows"),
        ([1, 2, 3, 4], {"group": "class"}, "is the class"),
        ([1, 2, 3, 4], {"group": "kye"}, "no attribute named 'kye'"),
        ([1, 2, 3, 4], {"group": "key", "time": "noise"}, "only one"),
    ],
)
def test_folds_that_cannot_be_drawn_are_refused(keys, options, message):
    with pytest.raises(WekalikeError, match=message):
        wekalike.cross_validate("ZeroR", rows(keys), 3, **options)


def test_predictions_join_to_their_rows(load):
    iris = load("iris")
    result = wekalike.cross_validate("J48", iris, 3)
    assert np.array_equal(iris.targets[result.rows], result.actual)
    columns = result.predictions()
    assert columns["row"] == list(range(1, 151))
    assert columns["actual"] == [iris.header.classes[label] for label in iris.y]


def test_dates_written_as_text_order_the_folds(cli, tmp_path):
    days = [25, 3, 14, 9, 30, 18]
    lines = "".join(
        f"{day:02}/0{6 - at // 3}/2024,{at},{'ab'[at % 2]}\n" for at, day in enumerate(days)
    )
    (tmp_path / "log.csv").write_text("day,size,class\n" + lines)
    result = cli("ZeroR -t log.csv -x 2 --time day --predictions out.csv")
    assert "=== Cross-validation in order of day ===" in result.out
    written = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert {row["row"]: row["fold"] for row in written} == {"1": "2", "2": "1", "3": "2", "5": "1"}
