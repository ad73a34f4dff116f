import numpy as np
import pytest
from scipy.stats import norm

from wekalike.classifiers import HoeffdingTree
from wekalike.plugin import Attribute, Dataset, Header

CLASS = Attribute.nominal("class", "pq")


def alternating(labels, count):
    """Rows (v, p) and (x, q) in turn."""
    header = Header("r", (Attribute.nominal("a", labels), CLASS), 1)
    pair = [[labels.index("v"), 0], [labels.index("x"), 1]]
    return Dataset(header, np.array(pair * (count // 2), dtype=float))


def stream(count=3000, scale=1.0, shift=0.0):
    random = np.random.default_rng(1)
    x = random.normal(size=(count, 2))
    colours = random.integers(3, size=count)
    y = (x[:, 0] + (colours == 1) * x[:, 1] > 0).astype(float)
    x[random.random(x.shape) < 0.02] = np.nan
    features = Attribute("x"), Attribute("z"), Attribute.nominal("colour", "rgb")
    cells = np.column_stack([x * scale + shift, colours, y])
    return Dataset(Header("r", (*features, CLASS), 3), cells)


@pytest.mark.parametrize("leaves", [0, 1, 2])
@pytest.mark.parametrize("labels", ["vx", "uvx"])
def test_a_new_leaf_predicts_by_the_tally_of_its_own_label(leaves, labels):
    data = alternating(labels, 200).take(slice(199))  # The last of these splits the root.
    fitted = HoeffdingTree(leaves=leaves).fit(data)
    assert len(fitted.model.nodes) == 3
    assert fitted.distribution(data.take([0, 1]))[:, 0] == pytest.approx([0.99, 0.01], abs=0.001)


def test_naive_bayes_takes_over_from_an_inherited_tally_only_by_doing_better():
    data = alternating("vx", 202)
    assert HoeffdingTree().fit(data).distribution(data.take([0]))[0, 0] == pytest.approx(102 / 103)


def test_a_cut_parts_each_class_by_its_own_deviation():
    x = np.concatenate([np.linspace(0, 10, 100), np.linspace(7, 11, 99)])
    cells = np.column_stack([x, np.repeat([0, 1], [100, 99])])
    data = Dataset(Header("r", (Attribute("x"), CLASS), 1), cells)
    root, left, _ = HoeffdingTree(leaves=0).fit(data).model.nodes
    assert root.cut == 7
    assert sorted(left.tally) == pytest.approx(
        [99 * norm.cdf(7, 9, 1.1664), 100 * norm.cdf(7, 5, 2.9158)], 1e-3
    )


def test_an_attribute_that_was_always_missing_is_never_tested():
    data = alternating("vx", 400)
    blank = Dataset(data.header, np.column_stack([np.full(400, np.nan), data.targets]))
    assert HoeffdingTree(criterion=0, leaves=0).fit(blank).describe() == "p (201.000)"


@pytest.mark.parametrize("leaves", [0, 2])
def test_learning_in_parts_gives_the_model_of_one_batch(leaves):
    data, scheme = stream(), HoeffdingTree(leaves=leaves, tie_threshold=0.2, print_leaves=True)
    whole, parts = scheme.fit(data), scheme.fit(data.take(slice(0)))
    for start in range(0, len(data), 170):
        parts = parts.update(data.take(slice(start, start + 170)))
    assert len(whole.model.nodes) > 7
    assert parts.describe() == whole.describe()
    assert parts.distribution(data) == pytest.approx(whole.distribution(data))


@pytest.mark.parametrize("units", [{"scale": 1e-8}, {"shift": 1e9}])
def test_units_do_not_change_the_tests(units):
    scheme = HoeffdingTree(leaves=0, tie_threshold=0.2)
    usual, other = scheme.fit(stream()), scheme.fit(stream(**units))
    assert (other.predict(stream(**units)) == usual.predict(stream())).mean() > 0.99
    assert "<= 0.000:" not in other.describe()
