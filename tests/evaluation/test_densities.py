import numpy as np
import pytest
from scipy import stats

import wekalike
from wekalike.evaluation.report import ReportStyle, summary_text
from wekalike.learners.densities import Intervals
from wekalike.plugin import Classifier, Handles, Model

EVERYTHING = ReportStyle(hidden=frozenset(), information=True)


class Bell:
    def __init__(self, rows):
        self.rows = rows

    def log_density(self, values):
        return stats.norm.logpdf(values, 100, 50)

    def intervals(self, level):
        low, high = stats.norm.interval(level, 100, 50)
        return Intervals(np.arange(self.rows), np.full(self.rows, low), np.full(self.rows, high))


class BellModel(Model):
    def distribution(self, data):
        return np.full((len(data), 1), 100.0)

    def class_densities(self, data):
        return Bell(len(data))


class OneBell(Classifier):
    handles = Handles.TABULAR | Handles.NUMERIC_CLASS

    def train(self, data):
        return BellModel()


def test_a_model_with_densities_gets_entropies_and_coverage(load):
    cpu = load("cpu")
    result, actual = wekalike.evaluate(OneBell().fit(cpu), cpu, cpu), cpu.targets
    low, high = stats.norm.interval(0.95, 100, 50)
    kernels = stats.norm.pdf(actual[:, None], actual, actual.std() * len(cpu) ** -0.25)
    assert result.prior_entropy == pytest.approx(-np.log2(kernels.mean(axis=1)).sum(), abs=1e-3)
    assert result.scheme_entropy == pytest.approx(-Bell(0).log_density(actual).sum() / np.log(2))
    assert result.coverage == pytest.approx(100 * np.mean((low <= actual) & (actual <= high)))
    assert result.region_size == pytest.approx(100 * (high - low) / np.ptp(actual))
    labels = [line[:12] for line in summary_text(result, EVERYTHING).splitlines()]
    assert labels[1:4] == ["Class comple", "Class comple", "Complexity i"]
    assert labels[-3:-1] == ["Coverage of ", "Mean rel. re"]


def test_a_model_without_densities_gets_neither(load):
    result = wekalike.cross_validate("ZeroR", load("cpu"), 2)
    assert summary_text(result, EVERYTHING) == summary_text(result)
