"""Neighbours, synthetic rows, quotas and labels."""

import numpy as np
import pytest

from wekalike.plugin import (
    Attribute,
    Classifier,
    DataError,
    Dataset,
    Fitted,
    Header,
    Model,
    Random,
)
from wekalike_plugins.classifiers.meta._approximator._munge import munge
from wekalike_plugins.classifiers.meta._approximator.neighbours import nearest_others
from wekalike_plugins.classifiers.meta._approximator.published_recipe import (
    Marginals,
    class_quotas,
    fill_quotas,
)
from wekalike_plugins.classifiers.meta._approximator.teacher import Teacher, random_winners
from wekalike_plugins.classifiers.meta.approximator import Approximator
from wekalike_plugins.common.network.encoding import Inputs

NAN = np.nan
LINE = Dataset(
    Header("line", (Attribute("x"), Attribute.nominal("class", "ab")), 1),
    np.column_stack([np.linspace(0, 1, 100), np.zeros(100)]),
)


class CutOff(Model):
    """Says b above the cut, and nothing below `silent_below`."""

    cut: float
    silent_below: float = -1

    def distribution(self, data):
        return np.eye(2)[(data.x[:, 0] > self.cut).astype(int)] * (data.x >= self.silent_below)


def cut_off(**fields):
    return Fitted(scheme=Classifier.from_spec("ZeroR"), header=LINE.header, model=CutOff(**fields))


def scattered(rows, numbers):
    generator = np.random.default_rng(0)
    labels = generator.integers(-1, 3, (rows, 1))
    values = generator.normal(size=(rows, numbers)).astype(np.float32)
    dense = np.hstack([values, labels == np.arange(3)])
    distances = ((dense[:, None] - dense) ** 2).sum(axis=2)
    np.fill_diagonal(distances, np.inf)
    return Inputs(values, labels.astype(np.int32)), distances


@pytest.mark.parametrize("level", ["plain", "avx2", "best"])
def test_neighbours_are_exact_on_small_data(level, monkeypatch):
    monkeypatch.setenv("WEKALIKE_SIMD", level)
    inputs, distances = scattered(600, 3)
    found = nearest_others(inputs, 10, Random(1))
    np.testing.assert_array_equal(found, np.argsort(distances, axis=1)[:, :10])


def test_neighbours_within_groups_are_mostly_the_true_ones():
    inputs, distances = scattered(1000, 2)
    found = nearest_others(inputs, 10, Random(1), limit=130)
    tenth = np.sort(distances, axis=1)[:, 9:10]
    assert 0.7 < (np.take_along_axis(distances, found, axis=1) <= tenth).mean() < 1


def test_identical_rows_still_split_into_groups():
    inputs = Inputs(np.zeros((500, 2), np.float32), np.zeros((500, 0), np.int32))
    found = nearest_others(inputs, 10, Random(1), limit=50)
    assert found.shape == (500, 10)
    assert (found != np.arange(500)[:, None]).all()


def test_munge_changes_half_the_cells_towards_the_neighbour():
    cells = np.array([[0.0, 0, 5, 0], [2, 1, NAN, 2]])
    is_numeric = np.array([True, False, True, True])
    lows, highs = np.array([-99.0, 0, 5, 0]), np.array([99.0, 1, 5, 2])
    sources, neighbours = np.zeros(20_000, np.intp), np.array([[1], [0]])
    free, label, gap, clipped = munge(
        cells, sources, neighbours, is_numeric, lows, highs, Random(1)
    ).T
    changed = free[free != 0]
    assert [len(changed) / 20_000, label.mean(), np.isnan(gap).mean()] == pytest.approx(
        [0.5] * 3, abs=0.02
    )
    assert (changed.mean(), changed.std()) == pytest.approx((2, 2), abs=0.06)
    assert (set(label), set(gap[~np.isnan(gap)])) == ({0, 1}, {5})
    assert (clipped.min(), clipped.max()) == (0, 2)


def test_marginals_follow_weighted_bins_labels_and_missing_values():
    header = Header("h", (Attribute("x"), Attribute.nominal("n", "pq"), Attribute("class")), 2)
    data = Dataset(
        header, np.array([[0, 0, NAN], [10, 1, NAN], [NAN, 1, NAN]]), np.array([2.0, 1, 1])
    )
    number, label = Marginals(data).draw(8000, Random(1)).x.T
    shares = [(number < 1).mean(), (number > 9).mean(), np.isnan(number).mean(), label.mean()]
    assert shares == pytest.approx([0.5, 0.25, 0.25, 0.5], abs=0.02)
    assert sum(shares[:3]) == pytest.approx(1)
    assert number[number < 1].std() == pytest.approx(12**-0.5, abs=0.01)
    assert label[number < 1].mean() == pytest.approx(0.5, abs=0.03)


def test_quotas_go_by_largest_remainder():
    assert class_quotas(np.array([14.0, 0, 47, 39]), 10).tolist() == [1, 0, 5, 4]


@pytest.mark.parametrize(("cut", "expected"), [(0.9, [20, 80]), (2, [100, 0])])
def test_quotas_are_met_or_made_up_with_refused_rows(cut, expected):
    teacher = Teacher(cut_off(cut=cut), by_votes=True, scalar=False)
    rows, targets, _ = fill_quotas(teacher, Marginals(LINE), np.array([20, 80]), Random(1))
    assert targets.sum(axis=0).tolist() == expected
    np.testing.assert_array_equal(targets[:, 1], rows.x[:, 0] > cut)


def test_ties_are_broken_at_random():
    winners = random_winners(np.tile([0.4, 0.2, 0.4], (2000, 1)), Random(1))
    assert np.bincount(winners) / 2000 == pytest.approx([0.5, 0, 0.5], abs=0.04)


@pytest.mark.parametrize("by_votes", [True, False])
def test_boosting_labels_by_shares_of_the_voting_weight(by_votes, load):
    iris = load("iris")
    fitted = Classifier.from_spec("AdaBoostM1").fit(iris)
    votes = [np.eye(3)[member.predict(iris).astype(int)] for member in fitted.model.members]
    labels = Teacher(fitted, by_votes, scalar=False).label(iris, Random(1))
    np.testing.assert_allclose(labels.targets, np.average(votes, 0, fitted.model.votes))


def test_bagging_labels_by_votes_distribution_or_winner(load):
    iris = load("iris")
    fitted = Classifier.from_spec("Bagging -I 3 -W MLP -- -N 10").fit(iris)

    def targets(by_votes, scalar):
        return Teacher(fitted, by_votes, scalar).label(iris, Random(1)).targets

    votes = [np.eye(3)[member.predict(iris).astype(int)] for member in fitted.model.members]
    np.testing.assert_allclose(targets(True, False), np.mean(votes, axis=0))
    np.testing.assert_allclose(targets(False, False), fitted.distribution(iris))
    np.testing.assert_array_equal(targets(False, True), np.eye(3)[fitted.predict(iris).astype(int)])


@pytest.mark.parametrize("recipe", ["default", "published"])
def test_unclassified_rows_are_not_taught(recipe):
    scheme = Approximator(recipe=recipe, synthetic_rows=1000)
    student = scheme.student_of(cut_off(cut=-1, silent_below=0.5), LINE)
    assert (student.distribution(LINE)[50:, 1] > 0.9).all()
    with pytest.raises(DataError, match="leaves every row unclassified"):
        scheme.student_of(cut_off(cut=0, silent_below=9), LINE)
