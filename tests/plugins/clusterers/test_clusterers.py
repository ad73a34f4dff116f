"""The clusterers' results where WEKA's are wrong, and against independent implementations."""

import itertools

import numpy as np
import pytest
from scipy.cluster import hierarchy

import wekalike
from wekalike import Attribute, Dataset, Header, Kind
from wekalike.clusterers import (
    EM,
    Cobweb,
    FarthestFirst,
    HierarchicalClusterer,
    MakeDensityBasedClusterer,
    SimpleKMeans,
)
from wekalike.clustering.command import cross_validated_likelihood
from wekalike.clustering.matching import match_classes
from wekalike.filters import AddCluster
from wekalike.plugin import DistanceFunction, SparseCells
from wekalike.store import model_bytes, model_from_bytes

NAN = float("nan")
MANHATTAN = "ManhattanDistance"


def numbers(values, weights=None):
    cells = np.array(values, dtype=float).reshape(len(values), -1)
    return wekalike.from_numpy(cells, weights=weights)


def groups(scheme, data):
    clusters = scheme.fit(data).predict(data)
    return sorted(np.flatnonzero(clusters == each).tolist() for each in set(clusters))


def test_sparse_rows_have_the_ranges_of_dense_ones():
    dense = numbers([(1, 5), (2, 0), (3, 5), (4, 0), (5, 5), (6, 0)])
    sparse = Dataset(dense.header, SparseCells.from_dense(dense.values))
    assert groups(SimpleKMeans(), sparse) == groups(SimpleKMeans(), dense) == [[0, 2, 4], [1, 3, 5]]


def test_huge_unscaled_distances_still_find_the_nearest_centre():
    data = numbers([0, 1e5, 2e5, 1e6, 1.1e6, 1.2e6])
    assert groups(SimpleKMeans(distance="EuclideanDistance -D"), data) == [[0, 1, 2], [3, 4, 5]]


def test_a_median_is_of_the_known_values():
    scheme = SimpleKMeans(clusters=1, keep_missing=True, distance=MANHATTAN)
    assert scheme.fit(numbers([1, NAN, NAN])).centres().tolist() == [[1]]


@pytest.mark.parametrize(
    ("weights", "median"),
    [([10, 1, 1], 0), ([1, 1, 2], 5.5), ([0.1, 0.2, 0.3], 5.5), ([1, 0, 1], 5), ([0.1] * 3, 1)],
)
def test_a_median_follows_the_weights(weights, median):
    fitted = SimpleKMeans(clusters=1, distance=MANHATTAN).fit(numbers([0, 1, 10], weights))
    assert fitted.centres().tolist() == [[median]]


def test_spread_starts_stop_at_the_distinct_rows():
    assert groups(SimpleKMeans(clusters=3, start=1), numbers([1, 1, 2, 2])) == [[0, 1], [2, 3]]


def test_farthest_starts_take_weighted_rows():
    fitted = SimpleKMeans(start=3).fit(numbers([0, 1, 10, 11], [3, 1, 1, 1]))
    assert sorted(fitted.centres().ravel()) == [0.25, 10.5]


def test_k_means_ends_where_scikit_learn_stays():
    cluster = pytest.importorskip("sklearn.cluster")
    cells = np.random.default_rng(1).random((3000, 40))
    fitted = SimpleKMeans(clusters=80, distance="EuclideanDistance -D").fit(cells)
    theirs = cluster.KMeans(80, init=fitted.centres().copy(), max_iter=1).fit(cells)
    assert (theirs.labels_ == fitted.predict(cells)).all()
    assert fitted.measures()["Error"] == pytest.approx(theirs.inertia_)


@pytest.mark.parametrize("scheme", [EM(clusters=2), MakeDensityBasedClusterer()])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1, 1e9), (1e-8, 0)])
def test_deviations_follow_the_units_and_not_the_origin(scheme, scale, shift):
    fitted = scheme.fit(numbers(np.array([1, 2, 3, 11, 12, 13]) * scale + shift))
    assert fitted.model.mixture.deviations.ravel() / scale == pytest.approx([0.8165] * 2, abs=1e-4)


def test_a_constant_column_does_not_disturb_em(load):
    cells = load("iris").x
    fitted = EM(clusters=3).fit(np.column_stack([cells, np.full(150, 1234.5)]))
    assert fitted.measures()["Iterations"] == 10
    assert fitted.model.mixture.deviations[:, 4].tolist() == [1e-6] * 3


@pytest.mark.parametrize("scheme", [SimpleKMeans(), EM(clusters=2)])
def test_small_centres_do_not_print_as_zero(scheme):
    assert " 0.00000015" in str(scheme.fit(numbers([1e-7, 2e-7, 8e-7, 9e-7])))


def test_each_fold_asks_for_all_the_clusters():
    scheme = MakeDensityBasedClusterer(base="SimpleKMeans -N 3")
    likelihood = cross_validated_likelihood(scheme, numbers([1, 1, 2, 2, 1, 2, 9]), 7, 1)
    assert round(likelihood, 4) == -13.7946


@pytest.mark.parametrize("scheme", [HierarchicalClusterer(), FarthestFirst()])
def test_dates_and_small_ranges_count_as_numbers(scheme):
    day = Attribute("day", Kind.DATE, date_format="yyyy-MM-dd")
    steps = np.array([[1.0], [2], [8], [9]])
    for data in numbers(steps * 1e-7), Dataset(Header("days", (day,)), steps * 86_400_000):
        assert groups(scheme, data) == [[0, 1], [2, 3]]


def test_a_hierarchy_may_hold_a_lone_row():
    assert HierarchicalClusterer().fit(numbers([4])).cluster_count == 1
    assert HierarchicalClusterer().fit(numbers([0, 10, 11])).graph() == "Newick:0.0"


def test_a_row_with_a_gap_is_reported_in_its_own_cluster():
    data = numbers([0, NAN, 10])
    assert HierarchicalClusterer(clusters=3).fit(data).predict(data).tolist() == [0, 1, 2]
    twins = numbers([0, NAN, NAN, 10])
    fitted = HierarchicalClusterer(clusters=4).fit(twins)
    assert fitted.training_clusters(twins).tolist() == [0, 1, 2, 3]


class Greatest(DistanceFunction):
    def matrix(self, x, z):
        return np.abs(x[:, None] - z).max(axis=2)


@pytest.mark.parametrize("link", ["SINGLE", "COMPLETE", "AVERAGE", "CENTROID"])
def test_the_hierarchy_is_scipys(link):
    cells = np.random.default_rng(2).random((90, 3))
    distances = {"euclidean": "EuclideanDistance -D", "chebyshev": Greatest(unscaled=True)}
    for metric, distance in list(distances.items())[: 1 if link == "CENTROID" else 2]:
        fitted = HierarchicalClusterer(clusters=5, link=link, distance=distance).fit(cells)
        ours, theirs = fitted.linkage(), hierarchy.linkage(cells, link.lower(), metric)
        assert hierarchy.cophenet(ours) == pytest.approx(hierarchy.cophenet(theirs))
        assert (fitted.predict(cells + 1e-9) == fitted.model.members).all()


def test_a_tree_that_is_built_late_breaks_ties_as_a_printed_one(load):
    late, printed = (
        HierarchicalClusterer(print_trees=at).fit(load("iris")) for at in (False, True)
    )
    assert late.model.may_differ
    assert late.graph() == printed.graph()


def test_a_hierarchy_of_a_million_rows_is_refused_with_the_cure():
    with pytest.raises(wekalike.LimitError, match=r"1,000,000.*SimpleKMeans.*ReservoirSample"):
        HierarchicalClusterer().fit(np.zeros((1_000_000, 1)))


def test_added_clusters_of_a_later_batch_are_assigned():
    data = numbers([0, 1, 10, 11])
    fitted, first = AddCluster(clusterer="HierarchicalClusterer").fit(data)
    assert fitted.transform(data).column(1).tolist() == first.column(1).tolist() == [0, 0, 1, 1]


def test_cobweb_assigns_a_row_whatever_came_before(load):
    data = load("glass")
    fitted = Cobweb(acuity=0.01).fit(data)
    backwards = fitted.predict(data.take(slice(None, None, -1)))
    assert (fitted.predict(data) == backwards[::-1]).all()


def test_an_infinite_value_is_refused():
    with pytest.raises(wekalike.DataError, match="infinite"):
        SimpleKMeans().fit(Dataset(numbers([0]).header, np.array([[0], [np.inf]])))


def test_classes_are_matched_as_trying_every_choice_would():
    random = np.random.default_rng(3)
    for _ in range(150):
        table = random.integers(3, size=(random.integers(1, 4), random.integers(1, 7)))
        choices = itertools.product(*([-1, *np.flatnonzero(cells)] for cells in table.T))
        best = min(
            (-sum(table[label, at] for at, label in enumerate(choice) if label >= 0), choice)
            for choice in choices
            if len(set(choice) - {-1}) == len(choice) - choice.count(-1)
        )
        assert tuple(match_classes(table)) == best[1]


@pytest.mark.parametrize("spec", ["SimpleKMeans -N 5 -M", "EM -N 3", "HierarchicalClusterer -P"])
def test_threads_and_vector_width_change_no_bit(spec, load, monkeypatch):
    models = set()
    for level, threads in ("plain", "1"), ("avx2", "2"), ("best", "3"):
        monkeypatch.setenv("WEKALIKE_SIMD", level)
        monkeypatch.setenv("WEKALIKE_THREADS", threads)
        models.add(model_bytes(wekalike.Clusterer.from_spec(spec).fit(load("labor"))))
    assert len(models) == 1


@pytest.mark.parametrize(
    ("scheme", "field"),
    [
        (SimpleKMeans(), "fills"),
        (EM(clusters=2), "fills"),
        (FarthestFirst(), "cells"),
        (HierarchicalClusterer(), "pairs"),
        (Cobweb(), "statistics"),
    ],
)
def test_a_model_whose_arrays_do_not_fit_is_not_loaded(scheme, field, load):
    fitted = scheme.fit(load("labor"))
    vars(fitted.model)[field] = getattr(fitted.model, field)[1:]
    with pytest.raises(wekalike.ModelFileError):
        model_from_bytes(model_bytes(fitted))
