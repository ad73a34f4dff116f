import numpy as np

from wekalike.filters import ReservoirSample


def test_every_row_has_the_same_chance(table):
    data = table("x numeric", "0|1|2|3")
    seeds = np.random.default_rng(0).integers(2**31, size=1000).tolist()
    drawn = [ReservoirSample(size=1, seed=seed).sample(data).values[0, 0] for seed in seeds]
    assert np.abs(np.bincount(np.array(drawn, dtype=int), minlength=4) - 250).max() < 50


def test_a_small_batch_and_later_ones_pass_whole(filtered):
    assert filtered("ReservoirSample -Z 5", "x numeric", "3|1|2")[1] == "3|1|2"
    assert filtered("ReservoirSample -Z 1", "x numeric", "3|1|2", later="5|6")[1] == "5|6"
