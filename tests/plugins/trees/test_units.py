"""The units and the origin of a column, or of a numeric class, do not decide what is learnt."""

import numpy as np
import pytest

from wekalike.plugin import Attribute, Classifier, Dataset, Header

TWO_CLASSES = Attribute.nominal("class", "ab")
OTHER_UNITS = [(1e-8, 0), (1e-30, 0), (1e8, 0), (1, 1e9), (-1, -1.7e9)]


def dataset(x, y, target=TWO_CLASSES, weights=None):
    x = np.reshape(x, (len(y), -1))
    features = [Attribute(f"x{column}") for column in range(x.shape[1])]
    header = Header("test", (*features, target), len(features))
    return Dataset(header, np.column_stack([x, y]), weights)


def fit(spec, data):
    return Classifier.from_spec(spec).fit(data)


@pytest.fixture(scope="module")
def points():
    return np.random.default_rng(1).integers(40, size=(240, 2)).astype(float)


@pytest.mark.parametrize(("scale", "shift"), OTHER_UNITS[:-1])
@pytest.mark.parametrize(
    "spec",
    [
        *("J48", "J48 -R", "J48 -doNotMakeSplitPointActualValue", "PART", "JRip", "OneR"),
        *("LMT -I 2", "LMT -R -I 2", "SimpleLogistic", "REPTree", "DecisionStump"),
    ],
)
def test_columns_in_other_units_give_the_same_labels(points, spec, scale, shift):
    labels = (points[:, 0] > 12) & (points[:, 0] < 30) & (points[:, 1] > 5)
    usual, moved = dataset(points, labels), dataset(points * scale + shift, labels)
    agree = fit(spec, moved).predict(moved) == fit(spec, usual).predict(usual)
    assert agree.mean() > 0.98  # A held-out value can lie on a midpoint.


@pytest.mark.parametrize("spec", ["J48", "PART"])
def test_a_column_whose_neighbours_are_all_close_is_cut(spec):
    x = np.linspace(0, 0.01, 2001)
    data = dataset(x, x > 0.005)
    np.testing.assert_array_equal(fit(spec, data).predict(data), data.targets)


def test_a_few_close_values_count_as_equal():
    x = np.r_[np.arange(40), [40] * 3, [40 + 9e-6] * 3, np.arange(41, 81)]
    data = dataset(x, x > 40)
    assert len(set(fit("J48", data).predict(data)[40:46])) == 1


def test_other_rows_of_the_table_do_not_decide_the_least_gap():
    x = np.r_[np.arange(10) * 1e-7, np.arange(1, 300)]
    fold = dataset(x, x > 4.5e-7).take(slice(10))
    assert fit("J48", fold).model.node_count == 3


@pytest.mark.parametrize(("scale", "shift"), OTHER_UNITS)
@pytest.mark.parametrize(
    "spec", ["REPTree", "RandomTree -K 2 -N 3", "RandomForest -I 10", "DecisionStump"]
)
def test_a_class_in_other_units_is_learnt_as_well(points, spec, scale, shift):
    y = np.sin(points[:, 0] / 7) + points[:, 1] / 40
    errors = []
    for factor, origin in ((1, 0), (scale, shift)):
        data = dataset(points, y * factor + origin, Attribute("y"))
        errors.append(np.abs((fit(spec, data).predict(data) - origin) / factor - y).mean())
    assert errors[1] == pytest.approx(errors[0], rel=0.3)


def test_a_weightless_outlier_is_not_the_origin_of_the_class():
    x = np.arange(21.0)
    data = dataset(x, np.r_[1e12, x[1:] > 10], Attribute("y"), np.r_[0, np.ones(20)])
    np.testing.assert_array_equal(fit("DecisionStump", data).predict(data)[1:], data.targets[1:])


@pytest.mark.parametrize("value", [0.1, 1e-9, 1_700_000_000.1])
@pytest.mark.parametrize("spec", ["RandomTree", "REPTree -P"])
def test_rounding_makes_no_split_of_a_constant_class(points, spec, value):
    fitted = fit(spec, dataset(points, np.full(len(points), value), Attribute("y")))
    assert fitted.model.tree.size == 1


@pytest.mark.parametrize("spec", ["DecisionStump", "OneR -B 1", "RandomTree", "J48"])
@pytest.mark.parametrize(
    "values", [(1 + 2**-52, 1 + 2**-51), (1, 1 + 2**-52), (-np.inf, 0), (0, np.inf)], ids=str
)
def test_values_without_a_midpoint_are_parted(spec, values):
    data = dataset(np.repeat(values, 4), np.repeat([0, 1], 4))
    np.testing.assert_array_equal(fit(spec, data).predict(data), data.targets)


def test_probabilities_that_crowd_at_zero_count_as_equal():
    x = np.r_[10.0 ** -np.arange(110, 10, -2), 1 - 10.0 ** -np.arange(3, 13)]
    data = dataset(x, x > 1e-80)
    assert len(set(fit("J48", data).predict(data)[x < 0.5])) == 1


@pytest.mark.parametrize("outliers", [1, 5])
def test_small_values_beside_normalised_outliers_are_parted(outliers):
    x = np.r_[np.arange(60) * 1e-8, np.ones(outliers)]
    data = dataset(x, x > 3e-7)
    assert (fit("J48", data).predict(data) == data.y).all()
