import math

import numpy as np
import pytest
from scipy import stats

import wekalike
from wekalike.experiment.comparison.wilcoxon import holm, wilcoxon_tests


def p_value(first, second):
    return wilcoxon_tests([(first.tolist(), second.tolist())], 0.05)[0].p_value


@pytest.mark.parametrize("sets", [2, 5, 12, 45, 250])
def test_the_p_value_is_scipys(sets):
    first, second = np.random.default_rng(sets).normal([[0], [0.3]], size=(2, sets))
    assert p_value(first, second) == pytest.approx(stats.wilcoxon(first, second).pvalue)


@pytest.mark.parametrize(("sets", "method"), [(10, stats.PermutationMethod()), (400, "approx")])
def test_ties_and_zeros(sets, method):
    first, second = np.random.default_rng(3).integers([[0], [1]], 5, size=(2, sets)) * 1.0
    expected = stats.wilcoxon(first, second, method=method).pvalue
    assert p_value(first, second) == pytest.approx(expected, rel=1e-6, abs=0)


def test_equal_schemes_and_gaps():
    same, gappy, absent = wilcoxon_tests(
        [([0.3, 1], [0.1 + 0.2, 1]), ([1, 2, 3], [2, math.nan, 5]), ([1], [math.nan])], 0.05
    )
    assert same == (2, 1, 1, 0)
    assert gappy == (2, 0.5, 1, 0)
    assert math.isnan(absent.adjusted_p_value)


def test_holms_correction_steps_down_and_never_falls():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]


@pytest.mark.parametrize("metric", ["accuracy", "brier"])
def test_a_scheme_that_wins_on_seven_sets_is_better(load, metric):
    iris = load("iris")
    sets = {str(step): iris.take(np.arange(step, 150, 2)) for step in range(7)}
    result = wekalike.compare(["ZeroR", "IBk", "J48"], sets, runs=1, folds=2, metric=metric)
    assert result.wilcoxon["IBk"] == (7, 2 / 2**7, 4 / 2**7, 1)
    assert result.view(base="IBk").wilcoxon["ZeroR"].verdict == -1
    assert "0.0313 v" in str(result)


def test_accuracy_and_errors_are_not_mixed(load):
    result = wekalike.compare(["ZeroR", "IBk"], [load("iris"), load("cpu")], runs=1, folds=2)
    assert result.wilcoxon == {}
    assert result.view("rmse").wilcoxon["IBk"].data_sets == 2
