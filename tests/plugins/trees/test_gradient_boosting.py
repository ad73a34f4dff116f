from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from wekalike.classifiers import GradientBoostedTrees
from wekalike.data import Attribute, Dataset, Header

UNSAMPLED = GradientBoostedTrees(row_percent=100, attribute_percent=100)


def table(cells, targets, labels=None, features=None):
    target = Attribute("y") if labels is None else Attribute.nominal("y", labels)
    features = features or [Attribute(f"x{column}") for column in range(cells.shape[1])]
    return Dataset(Header("t", (*features, target)), np.column_stack([cells, targets])).with_class(
        -1
    )


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_it_agrees_with_scikit_learn_where_nothing_is_sampled(classes):
    random = np.random.default_rng(0)
    cells = random.integers(0, 6, (2000, 3)).astype(float)
    targets = cells[:, 0] * cells[:, 1] - 3 * cells[:, 2] + random.normal(0, 6, 2000)
    cells[random.random(cells.shape) < 0.1] = np.nan
    if classes:
        targets = np.digitize(targets, [-3, 3][: classes - 1])
    data = table(cells, targets, "abc"[:classes] or None)
    ours = UNSAMPLED.replace(iterations=6, leaves=5).fit(data).distribution(data)
    kind = HistGradientBoostingClassifier if classes else HistGradientBoostingRegressor
    peer = kind(max_iter=6, max_leaf_nodes=5, min_samples_leaf=1, l2_regularization=1)
    peer.fit(cells, targets)
    expected = peer.predict_proba(cells) if classes else peer.predict(cells)[:, None]
    assert ours == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("random_cuts", [False, True])
def test_that_a_value_is_missing_can_decide(random_cuts):
    values = np.tile([1.0, 2, 3, np.nan], 20)
    data = table(values[:, None], np.isnan(values), "ab")
    fitted = GradientBoostedTrees(iterations=30, random_cuts=random_cuts).fit(data)
    new = table(np.array([[-9], [1e300], [np.nan]]), [0, 0, 0], "ab")
    assert fitted.predict(new).tolist() == [0, 0, 1]


def test_a_gap_that_training_never_saw_follows_most_rows():
    values = np.arange(40.0)
    fitted = UNSAMPLED.replace(iterations=30).fit(table(values[:, None], values < 30, "ab"))
    assert fitted.predict(table(np.array([[np.nan]]), [0], "ab")).tolist() == [1]


def test_the_commonest_of_many_labels_can_be_tested():
    labels = np.concatenate([np.arange(300), np.full(30, 299)])
    feature = Attribute.nominal("x", map(str, range(300)))
    data = table(labels[:, None], labels == 299, "ab", [feature])
    assert (GradientBoostedTrees(iterations=30).fit(data).predict(data) == data.targets).all()


def test_extreme_and_neighbouring_values_are_parted():
    values = np.repeat([-np.inf, 1, np.nextafter(1, 2), 1e308, np.inf], 10)
    data = table(values[:, None], np.repeat([0, 1, 0, 1, 0], 10), "ab")
    assert (UNSAMPLED.replace(iterations=30).fit(data).predict(data) == data.targets).all()


def test_held_out_rows_stop_it_before_it_learns_noise():
    random = np.random.default_rng(0)
    data = table(random.random((500, 3)), random.integers(0, 2, 500), "ab")
    fitted = GradientBoostedTrees(iterations=1000, validation_percent=20).fit(data)
    assert fitted.measures()["NumIterations"] <= 20


def test_a_row_of_double_weight_counts_as_two():
    random = np.random.default_rng(0)
    data = table(random.integers(0, 5, (60, 2)), random.random(60))
    scheme = UNSAMPLED.replace(iterations=5, ridge=0, leaves=4)
    weighted = scheme.fit(data.with_weights(1.0 + (np.arange(60) < 20)))
    repeated = scheme.fit(data.take([*range(60), *range(20)]))
    assert weighted.predict(data) == pytest.approx(repeated.predict(data))


def test_constant_attributes_leave_the_priors():
    data = table(np.ones((8, 1)), [0, 0, 0, 0, 0, 0, 2, 2], "abc")
    assert GradientBoostedTrees().fit(data).distribution(data)[0] == pytest.approx([0.75, 0, 0.25])


@pytest.mark.parametrize("field", ["roots", "labels"])
def test_a_model_that_points_outside_itself_is_refused(load, field):
    data = load("iris")
    model = GradientBoostedTrees(iterations=2).fit(data).model
    model.validate(data.header)
    with pytest.raises(ValueError, match=r"do not f"):
        replace(model, **{field: getattr(model, field) + 1}).validate(data.header)
