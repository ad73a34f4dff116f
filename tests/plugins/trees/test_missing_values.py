"""How REPTree, RandomTree, forests and stumps treat rows with gaps."""

import numpy as np
import pytest

from wekalike import cross_validate
from wekalike.plugin import Attribute, Classifier, Dataset, Header


def fit(spec, data):
    return Classifier.from_spec(spec).fit(data)


@pytest.mark.parametrize("place", [0, 3, 8])
@pytest.mark.parametrize("spec", ["RandomTree", "REPTree -P"])
def test_a_row_counts_once_wherever_the_missing_one_stands(spec, place):
    header = Header("test", (Attribute.nominal("g", "pq"), Attribute("y")), 1)
    rows = [[0, 0]] * 4 + [[1, 90]] * 4
    rows.insert(place, [np.nan, 45])
    text = fit(spec, Dataset(header, np.array(rows))).describe()
    assert "g = p : 5 (4.5/200)" in text
    assert "g = q : 85 (4.5/200)" in text


def test_refitted_leaves_show_no_more_than_their_own_weight(load):
    data = load("labor").with_class(1)
    for seed in range(1, 20):
        model = fit(f"RandomTree -N 3 -S {seed}", data).model
        assert model.spreads[model.tree.is_leaf, 0].sum() < len(data.labelled())


@pytest.mark.parametrize(
    ("spec", "name"), [("RandomTree", "labor"), ("RandomForest -I 10", "labor"), ("J48", "soybean")]
)
def test_probabilities_lie_within_0_and_1(load, spec, name):
    result = cross_validate(Classifier.from_spec(spec), load(name))
    raw = np.concatenate([batch.distribution for batch in result.batches])
    assert raw.min() < 0 or raw.max() > 1, "the sample must round past a bound"
    assert 0 <= result.distribution.min() <= result.distribution.max() <= 1


def test_a_fitted_tree_gives_no_negative_probability(load):
    data = load("labor")
    trees = [fit(f"RandomTree -S {seed}", data) for seed in range(20)]
    assert min(tree.raw_distribution(data).min() for tree in trees) < 0
    assert min(tree.distribution(data).min() for tree in trees) == 0


def test_a_row_that_partly_abstains_gets_probabilities_that_add_up_to_1(load):
    data = load("breast-cancer")
    cells = data.values.copy()
    cells[:, :5] = np.nan
    gaps, fitted = Dataset(data.header, cells), fit("RandomTree -U", data)
    votes = np.zeros((len(data), 2))
    fitted.model.add_distribution(gaps, votes)
    sums = votes.sum(axis=1, keepdims=True)
    assert 0 < sums.min() < 0.9
    np.testing.assert_allclose(fitted.distribution(gaps), votes / sums)


def test_a_stump_without_a_cut_predicts_the_means():
    header = Header("test", (Attribute("x"), Attribute("y")), 1)
    data = Dataset(header, np.array([[1, 10], [1, 20], [np.nan, 60]]))
    assert fit("DecisionStump", data).predict(data).tolist() == [15, 15, 60]
