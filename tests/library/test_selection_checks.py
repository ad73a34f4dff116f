"""Each check of evaluators and searches fails on a plugin made to break it."""

import itertools

import numpy as np
import pytest

from wekalike import check_scheme
from wekalike.plugin import AttributeEvaluator, Handles, Search, SubsetEvaluator
from wekalike.plugin.selection import SearchResult

CALLS = itertools.count()


def correlations(x, y):
    x = np.ma.masked_invalid(x)
    x, y = (x - x.mean(axis=0)).filled(0), y - y.mean()
    scales = np.sqrt((x * x).sum(axis=0) * (y @ y))
    return np.abs(y @ x) / np.where(scales > 0, scales, 1)


class SoundEvaluator(AttributeEvaluator):
    handles = Handles.NUMERIC_ATTRIBUTES | Handles.MISSING_VALUES | Handles.NUMERIC_CLASS

    def merits(self, data):
        return correlations(data.x, data.y)


class SoundEvaluatorOnSubsets(SubsetEvaluator):
    handles = SoundEvaluator.handles

    def merit(self, data, subset):
        return correlations(data.values[:, list(subset)], data.y).sum()


class DividesByZero(SoundEvaluator):
    def merits(self, data):
        return 1 / 0


class DividesSubsetsByZero(SoundEvaluatorOnSubsets):
    def merit(self, data, subset):
        return super().merit(data, subset) + 1 / len(subset)


class IsInfinite(SoundEvaluator):
    def merits(self, data):
        return super().merits(data) + np.inf


class ScoresTheClassToo(SoundEvaluator):
    def merits(self, data):
        return correlations(data.values, data.y)


class Overwrites(SoundEvaluator):
    def merits(self, data):
        data.weights.base.fill(2)
        return super().merits(data)


class Drifts(SoundEvaluator):
    def merits(self, data):
        return super().merits(data) + next(CALLS) * 1e-12


class TakesTheLastForTheClass(SoundEvaluator):
    def merits(self, data):
        return correlations(data.values[:, :-1], np.nan_to_num(data.values[:, -1]))


class SpreadsNan(SoundEvaluator):
    def merits(self, data):
        return super().merits(data) + 0 * data.x.sum(axis=0)


class DividesByTheRange(SoundEvaluator):
    handles = SoundEvaluator.handles & ~Handles.MISSING_VALUES

    def merits(self, data):
        with np.errstate(all="ignore"):
            return super().merits(data) + 0 / np.ptp(data.x, axis=0)


class IgnoresWeights(SoundEvaluator):
    handles = SoundEvaluator.handles | Handles.WEIGHTS


class NeedsTwoRows(SoundEvaluator):
    def merits(self, data):
        return super().merits(data) + 0 * data.y[1]


class NeedsTwoClasses(SoundEvaluator):
    min_rows = 2

    def merits(self, data):
        return super().merits(data) + 0 * np.unique(data.y)[1]


class ReadsTheTable(SoundEvaluator):
    def merits(self, data):
        return super().merits(data) / data.table.cells.shape[0]


class UsesCovariances(SoundEvaluator):
    def merits(self, data):
        return np.abs((data.y - data.y.mean()) @ np.nan_to_num(data.x)) / len(data)


class BestAlone(Search):
    def search(self, scores, header):
        return SearchResult([max(header.feature_indices, key=lambda at: scores.merit((at,)))])


class CountsFromZero(Search):
    takes_subsets = False

    def search(self, scores, header):
        return SearchResult(np.argsort(-scores).tolist())


class Minimises(Search):
    def search(self, scores, header):
        return SearchResult([min(header.feature_indices, key=lambda at: scores.merit((at,)))])


class Rotates(Search):
    def search(self, scores, header):
        return SearchResult(np.roll(header.feature_indices, next(CALLS)).tolist())


@pytest.mark.parametrize("scheme", [SoundEvaluator, SoundEvaluatorOnSubsets, BestAlone])
def test_a_plugin_that_writes_one_method_passes(scheme):
    report = check_scheme(scheme)
    assert report.passed, str(report)


@pytest.mark.parametrize(
    ("scheme", "check"),
    [
        (DividesByZero, "declared data"),
        (DividesSubsetsByZero, "declared data"),
        (IsInfinite, "declared data"),
        (ScoresTheClassToo, "declared data"),
        (Overwrites, "untouched input"),
        (Drifts, "determinism"),
        (TakesTheLastForTheClass, "position of the class"),
        (SpreadsNan, "missing values"),
        (DividesByTheRange, "constant attribute"),
        (IgnoresWeights, "weights"),
        (NeedsTwoRows, "one row"),
        (NeedsTwoClasses, "one class"),
        (ReadsTheTable, "views and sparse data"),
        (UsesCovariances, "units"),
        (CountsFromZero, "positions"),
        (Minimises, "best attribute"),
        (Rotates, "determinism"),
    ],
)
def test_a_broken_plugin_fails_its_check_alone(scheme, check):
    report = check_scheme(scheme)
    failed = [each.check for each in report.outcomes if each.status.name == "FAILED"]
    assert failed == [check], str(report)
