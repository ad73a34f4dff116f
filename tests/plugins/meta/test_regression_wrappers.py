import numpy as np
import pytest

import wekalike
from wekalike.classifiers import (
    J48,
    AdditiveRegression,
    ClassificationViaRegression,
    DecisionStump,
    IBk,
    MultiClassClassifier,
    RegressionByDiscretization,
    SMOreg,
)
from wekalike.plugin import Attribute, DataError, Dataset, Header, OptionError


def counted(*targets):
    header = Header("counted", (Attribute("x"), Attribute("y")), 1)
    return Dataset(header, np.column_stack([np.arange(1.0, len(targets) + 1), targets]))


@pytest.mark.parametrize(("targets", "median"), [((1, 2, 3), 2), ((7,), 7), ((1, 2, 3, 4), 2)])
def test_boosting_starts_from_the_median(targets, median):
    assert AdditiveRegression(absolute_loss=True).fit(counted(*targets)).model.start == median


def test_boosting_does_not_stop_for_a_small_class():
    cpu = wekalike.load_dataset("cpu")
    fitted = AdditiveRegression().fit(cpu.with_targets(cpu.targets * 1e-7))
    assert fitted.predict(cpu) * 1e7 == pytest.approx(AdditiveRegression().fit(cpu).predict(cpu))


def test_empty_bins_do_not_count():
    data = counted(1000, 1000, 1001, 1009, 1010, 1010)
    plain, dropping = (
        RegressionByDiscretization(drop_empty_bins=drop, base=IBk()).fit(data).predict(data)
        for drop in (False, True)
    )
    assert plain == pytest.approx(dropping)
    assert 1000 < plain[0] < 1003


def test_a_constant_class_needs_no_bins():
    data = counted(5, 5, 5)
    assert RegressionByDiscretization().fit(data).predict(data).tolist() == [5, 5, 5]


def test_a_binned_density_adds_up_to_one():
    data = counted(*np.arange(30.0) ** 1.5)
    points = np.linspace(-200, 400, 6001)
    densities = RegressionByDiscretization().fit(data).densities(data.take([4] * len(points)))
    assert np.exp(densities.log_density(points)).sum() * 0.1 == pytest.approx(1, abs=0.01)


def test_a_label_without_rows_does_not_stop_a_regressor():
    data = wekalike.load_dataset("iris").take(slice(0, 100, 5))
    assert (ClassificationViaRegression(base=SMOreg()).fit(data).predict(data) == data.y).all()


def test_a_random_code_tells_all_classes_apart():
    iris = wekalike.load_dataset("iris")
    fitted = MultiClassClassifier(method=1, seed=18, base=J48()).fit(iris)
    assert (fitted.predict(iris) == iris.y).mean() > 0.95


def test_a_code_that_is_too_short_is_refused():
    labels = Header("labels", (Attribute("x"), Attribute.nominal("y", "abcde")), 1)
    data = Dataset(labels, np.column_stack([np.arange(5.0)] * 2))
    with pytest.raises(DataError, match="Raise -R"):
        MultiClassClassifier(method=1, width_factor=0.1).fit(data)


@pytest.mark.parametrize("kind", [AdditiveRegression, ClassificationViaRegression])
def test_a_base_for_labels_is_refused(kind):
    with pytest.raises(OptionError, match="predicts numbers"):
        kind(base=J48())


def test_stumps_that_share_their_sorts_equal_those_that_do_not():
    labor = wekalike.load_dataset("labor").with_class(1).labelled()
    data, stump = labor.with_weights(np.arange(len(labor)) % 3 / 2), DecisionStump()
    fit = stump.fitter(data)
    for targets in np.random.default_rng(1).random((4, len(data))):
        assert str(fit(targets)) == str(stump.fit(data.with_targets(targets)))
