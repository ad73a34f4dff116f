import pickle
import tracemalloc

import numpy as np
import pytest

from wekalike import cross_validate
from wekalike.data import Attribute, Dataset, Header
from wekalike.errors import DataError
from wekalike.evaluation import folds as folds_module
from wekalike.evaluation.folds import cross_validation_splits
from wekalike.evaluation.sampling import Bootstrap, data_seeded_random
from wekalike.java.random import Random


def weighted(*weights):
    return Dataset(Header("w", (Attribute("a"),)), np.zeros((len(weights), 1)), np.array(weights))


def test_folds_are_wekas(load):
    splits = cross_validation_splits(load("weather.nominal"), 3, Random(1))
    assert [split.test.tolist() for split in splits] == [
        [5, 7, 6, 4, 3],
        [13, 0, 2, 8, 11],
        [1, 10, 9, 12],
    ]
    assert splits[2].train.tolist() == [0, 7, 5, 13, 4, 8, 11, 3, 2, 6]


def test_more_folds_than_rows_are_refused(load):
    with pytest.raises(DataError, match="14 rows"):
        cross_validation_splits(load("weather.nominal"), 15, Random(1))


def test_the_bootstrap_draws_wekas_rows():
    assert Bootstrap(weighted(1, 2, 3, 0.5, 3.5)).rows(Random(1)).tolist() == [4, 2, 1, 1, 2]
    assert Bootstrap(weighted(*[1] * 14)).rows(Random(1), 50).tolist() == [10, 5, 2, 4, 13, 0, 13]


@pytest.mark.parametrize("weights", [(0, 0), (3, -1), (1, np.nan)])
def test_weights_that_are_no_chances_are_refused(weights):
    with pytest.raises(DataError, match="weight"):
        Bootstrap(weighted(*weights))


def test_the_data_seeded_generator(load):
    assert data_seeded_random(load("iris"), 1).draws_below(100, 3).tolist() == [90, 14, 70]


def test_folds_that_are_drawn_on_use_are_the_stored_ones(load, monkeypatch):
    def drawn():
        random = Random(3)
        splits = pickle.loads(pickle.dumps(cross_validation_splits(load("iris"), 7, random)))
        return [(train.tolist(), test.tolist()) for train, test in splits], random.next_int()

    stored = drawn()
    monkeypatch.setattr(folds_module, "_MOST_STORED_FOLDS", 0)
    assert drawn() == stored


def test_leave_one_out_does_not_hold_all_training_sets():
    data = weighted(*[1] * 1200)
    tracemalloc.start()
    try:
        assert cross_validate("ZeroR", data, folds=1200).total_weight == 1200
        assert tracemalloc.get_traced_memory()[1] < 8 * 1200**2 / 2
    finally:
        tracemalloc.stop()


def test_networks_trained_in_several_batches_keep_their_folds(load, monkeypatch):
    together = cross_validate("MLP -N 2", load("iris"), folds=5).distribution
    monkeypatch.setattr("wekalike.learners.fitting._MOST_JOBS_TOGETHER", 2)
    assert (cross_validate("MLP -N 2", load("iris"), folds=5).distribution == together).all()
