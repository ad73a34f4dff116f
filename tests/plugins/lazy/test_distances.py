import pickle

import numpy as np
import pytest

import wekalike
from wekalike.classifiers import IBk
from wekalike.distances import EuclideanDistance, ManhattanDistance
from wekalike.neighbour_searches import LinearNNSearch
from wekalike.plugin import Attribute, DataError, Dataset, DistanceFunction, Header, SparseCells
from wekalike_plugins.common.neighbours import index
from wekalike_plugins.common.neighbours.lp_distance import LpDistance


class OwnCityBlock(DistanceFunction):
    def matrix(self, x, z):
        return np.abs(x[:, None] - z).sum(axis=2)


class GreatestDifference(LpDistance):
    power = np.inf


class CubicNorm(LpDistance):
    power = 3


class RowByRow(DistanceFunction):
    def matrix(self, x, z):
        return np.abs(x[:, None] - z).sum(axis=(1, 2))


class BelowZero(OwnCityBlock):
    def matrix(self, x, z):
        return -super().matrix(x, z)


class ASimilarity(OwnCityBlock):
    def matrix(self, x, z):
        return np.exp(-super().matrix(x, z))


class IgnoresLeftOut(LinearNNSearch):
    def index(self, training):
        found = super().index(training)
        nearest = found.nearest
        found.nearest = lambda queries, count, left_out=None: nearest(queries, count)
        return found


class FarthestFirstFound(LinearNNSearch):
    def index(self, training):
        found = super().index(training)
        nearest = found.nearest
        found.nearest = lambda *asked: (each := nearest(*asked))._replace(distances=-each.distances)
        return found


@pytest.mark.parametrize(
    ("part", "check"),
    [
        (RowByRow, "matrix"),
        (BelowZero, "not negative"),
        (ASimilarity, "identity"),
        (IgnoresLeftOut, "leave one out"),
        (FarthestFirstFound, "nearest rows"),
    ],
)
def test_a_faulty_part_fails_its_check(part, check):
    assert [failure.check for failure in wekalike.check_scheme(part).failures] == [check]


def table(x, labels=0):
    """With `labels`, the first column is nominal."""
    features = [Attribute(f"x{column}") for column in range(x.shape[1])]
    if labels:
        features[0] = Attribute.nominal("x0", map(str, range(labels)))
    header = Header("r", (*features, Attribute("y")), x.shape[1])
    return Dataset(header, np.column_stack([x, np.arange(len(x))]))


@pytest.mark.parametrize("options", ["", "-D", "-R 1,3", "-R 2 -V", "-R last"])
@pytest.mark.parametrize("skip_identical", [False, True])
def test_a_plugins_distance_predicts_as_the_same_built_in(options, skip_identical):
    data = table(np.random.default_rng(0).normal(size=(90, 3)) * [1, 10, 100])
    own, built_in = (
        IBk(
            neighbours=6,
            tune=True,
            inverse_weighting=True,
            search=LinearNNSearch(
                distance=kind.from_options(options), skip_identical=skip_identical
            ),
        ).fit(data)
        for kind in (OwnCityBlock, ManhattanDistance)
    )
    assert own.measures() == built_in.measures()
    assert np.allclose(own.predict(data), built_in.predict(data))


def test_a_plugins_distance_gets_indicators_and_means():
    training = table(np.array([[0, 0], [1, 10], [2, 20], [2, np.nan]]), labels=3)
    query = table(np.array([[2.0, 30]]), labels=3)
    found = LinearNNSearch(distance=OwnCityBlock()).index(training).nearest(query, 4)
    assert (found.rows.tolist(), found.distances.tolist()) == ([2, 3, 1, 0], [0.5, 1, 3, 3.5])


def test_a_model_with_a_plugins_distance_is_saved(load, tmp_path):
    fitted = IBk(neighbours=3, search=LinearNNSearch(distance=OwnCityBlock())).fit(load("labor"))
    expected = fitted.distribution(load("labor"))
    wekalike.save_model(fitted, tmp_path / "own.model")
    for copy in wekalike.load_model(tmp_path / "own.model"), pickle.loads(pickle.dumps(fitted)):
        assert np.array_equal(copy.distribution(load("labor")), expected)


def test_a_distance_below_zero_is_refused(load):
    fitted = IBk(search=LinearNNSearch(distance=BelowZero())).fit(load("iris"))
    with pytest.raises(DataError, match="below 0"):
        fitted.predict(load("iris"))


@pytest.mark.parametrize("kind", [GreatestDifference, CubicNorm])
@pytest.mark.parametrize("sparse", [False, True])
def test_any_power_is_compiled(kind, sparse):
    x = np.random.default_rng(0).normal(size=(50, 3))
    data = table(np.column_stack([x, np.zeros((50, 300 * sparse))]))
    if sparse:
        data = Dataset(data.header, SparseCells.from_dense(data.values))
    found = LinearNNSearch(distance=kind(unscaled=True)).index(data).nearest(data, 4)
    assert np.allclose(found.distances.reshape(50, 4), np.sort(kind().matrix(x, x))[:, :4])


@pytest.mark.parametrize(
    "distance",
    [EuclideanDistance(), ManhattanDistance(unscaled=True), GreatestDifference(), CubicNorm()],
    ids=repr,
)
@pytest.mark.parametrize("gaps", [0, 0.03])
@pytest.mark.parametrize("count", [1, 40])
def test_the_tree_finds_what_a_full_scan_does(monkeypatch, distance, gaps, count):
    random = np.random.default_rng(0)
    x = (random.normal(size=(1500, 4)) * np.repeat([1, 3], [1300, 200])[:, None]).round(1)
    x[:, 0], x[:, 3] = random.integers(4, size=len(x)), x[:, 3] * (np.arange(len(x)) > 1400)
    x[random.random(x.shape) < gaps] = np.nan
    training, queries = table(x[:1300], labels=4), table(x[1200:], labels=4)

    def neighbours():
        found = index.build_index(distance, training).nearest(queries, count)
        owners = np.repeat(np.arange(len(queries)), np.diff(found.starts))
        return sorted(zip(owners, found.rows, found.distances, strict=True))

    by_tree = neighbours()
    monkeypatch.setattr(index, "_FEWEST_ROWS_FOR_TREE", np.inf)
    assert by_tree == neighbours()
