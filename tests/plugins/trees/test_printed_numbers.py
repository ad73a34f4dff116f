"""The text of a tree or a list of rules, read as it stands, is the model."""

import operator
import re

import numpy as np
import pytest

from wekalike.plugin import Attribute, Classifier, Dataset, Header
from wekalike.store import model_bytes, model_from_bytes

TEST = re.compile(r"x (<=|>=|<|>) (-?[\d.E-]+)")
SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
TWO_CLASSES = Attribute.nominal("class", "ab")


def on_a_line(x, y, target=TWO_CLASSES):
    return Dataset(Header("test", (Attribute("x"), target), 1), np.column_stack([x, y]))


def reloaded(spec, data):
    return model_from_bytes(model_bytes(Classifier.from_spec(spec).fit(data)))


def holds(line, x):
    tests = [SIGNS[sign](x, float(number)) for sign, number in TEST.findall(line)]
    return np.all([np.ones(len(x), bool), *tests], axis=0)


def leaf_rows(text, x):
    """For each leaf of a printed tree: its text, and which of the values reach it."""
    path = []
    for line in filter(TEST.search, text.splitlines()):
        path[line.count("|") :] = [holds(line, x)]
        if ":" in line:
            yield line.partition(":")[2], np.all(path, axis=0)


@pytest.fixture(params=[(1e-9, 0), (1e-4, 0), (1e-4, 1.52), (1, 0)], ids=str)
def stripes(request):
    scale, shift = request.param
    x = np.random.default_rng(2).random(200)
    return on_a_line(x * scale + shift, x * 5 // 1 % 2)


@pytest.mark.parametrize(
    "spec",
    ["J48", "J48 -doNotMakeSplitPointActualValue", "REPTree", "RandomTree", "RandomTree -N 3"],
)
def test_a_printed_tree_labels_the_training_rows_as_the_model_does(stripes, spec):
    fitted = reloaded(spec, stripes)
    labels = np.full(len(stripes), None)
    for leaf, rows in leaf_rows(fitted.describe(), stripes.column(0)):
        labels[rows] = leaf.split()[0]
    assert labels.tolist() == fitted.predict_labels(stripes).tolist()
    thresholds = {number for _, number in TEST.findall(fitted.describe())}
    assert set(re.findall(r'[<>]=? ([\d.]+)"', fitted.graph())) == thresholds


@pytest.mark.parametrize("spec", ["J48", "PART", "JRip", "REPTree"])
def test_a_minute_threshold_has_an_exponent(spec):
    x = np.arange(1, 61)
    text = reloaded(spec, on_a_line(x * 1e-100, x > 20)).describe()
    assert all(re.fullmatch(r"\d\.\d+E-99", number) for _, number in TEST.findall(text))
    assert TEST.search(text)


@pytest.mark.parametrize("spec", ["LMT -I 1", "LMT -R -I 1"])
def test_a_printed_logistic_tree_has_the_rows_that_its_leaves_count(stripes, spec):
    leaves = list(leaf_rows(reloaded(spec, stripes).describe(), stripes.column(0)))
    assert len(leaves) > 2
    assert all(leaf.endswith(f"({rows.sum()})") for leaf, rows in leaves)


@pytest.mark.parametrize("spec", ["PART", "JRip"])
def test_printed_rules_label_the_training_rows_as_the_model_does(stripes, spec):
    fitted = reloaded(spec, stripes)
    rules = re.findall(r"(.*)(?:: |class=)([ab]) \(", fitted.describe().replace("AND\n", ""))
    labels = np.full(len(stripes), None)
    for conditions, label in reversed(rules):
        labels[holds(conditions, stripes.column(0))] = label
    assert labels.tolist() == fitted.predict_labels(stripes).tolist()


@pytest.mark.parametrize(
    ("below", "above", "shown"),
    [(1.111, 1.555, "1.33"), (-1, 1.002, "0"), (0.0019, 0.0022, "0.002"), (1.5, 1.501, "1.5005")],
)
@pytest.mark.parametrize("spec", ["RandomTree", "RandomForest -I 1 -print"])
def test_a_threshold_has_no_more_digits_than_it_needs(spec, below, above, shown):
    data = on_a_line(np.repeat([below, above], 10), np.repeat([0, 1], 10))
    assert f"x < {shown} :" in reloaded(spec, data).describe()


@pytest.mark.parametrize("spec", ["RandomTree -depth 1", "REPTree -P -L 1"])
def test_the_leaves_of_a_small_class_keep_their_digits(spec):
    y = np.array([1, 3, 1, 3, 11, 13, 11, 13]) * 1e-5
    text = reloaded(spec, on_a_line(np.arange(8), y, Attribute("y"))).describe()
    assert "x < 3.5 : 0.00002 (4/0.0000000001)" in text
    assert "x >= 3.5 : 0.00012 (4/0.0000000001)" in text


def test_a_mean_that_is_0_but_for_rounding_prints_as_0():
    y = [0.1, 0.2, -0.3, 7.1, 7.1, 7.1]
    text = reloaded("RandomTree -depth 1", on_a_line(np.arange(6), y, Attribute("y"))).describe()
    assert "x < 2.5 : 0 (3/0.05)" in text


@pytest.mark.parametrize(
    ("scale", "slope"), [(1, "-0.91"), (1e3, "-0.000909"), (1e9, "-0.000000000909")]
)
@pytest.mark.parametrize("spec", ["SimpleLogistic -I 2", "LMT -I 2"])
def test_a_small_slope_is_printed_with_its_digits(spec, scale, slope):
    data = on_a_line(np.arange(1, 7) * scale, np.repeat([0, 1], 3))
    assert f"Class a :\n3.18 + \n[x] * {slope}\n" in reloaded(spec, data).describe()
