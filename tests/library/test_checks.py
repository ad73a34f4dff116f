"""Each check fails on a plugin made to break it, and says what to change."""

import itertools
from dataclasses import replace
from typing import Annotated, Any, ClassVar

import numpy as np
import pytest

from wekalike import check_scheme
from wekalike.plugin import Classifier, Dataset, Filter, FilterModel, Floats, Handles, Model, Option
from wekalike.plugin.options import REAL


class Shares(Model):
    shares: Floats
    extra: Any = None

    def distribution(self, data):
        return np.tile(self.shares / self.shares.sum(), (len(data), 1))


def counts(data):
    return 1 + np.bincount(data.y, data.weights, data.header.outputs)


class Sound(Classifier):
    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.WEIGHTS

    def train(self, data):
        return Shares(shares=counts(data))


class RoundsAnOption(Sound):
    rate: Annotated[float, Option("-R", "", codec=replace(REAL, text="{:.2f}".format))] = 0.5

    def train(self, data):
        return Shares(shares=counts(data) * [self.rate, 1, 1])


class HidesAnOption(RoundsAnOption):
    rate: Annotated[float, Option("-R", "", shown=lambda scheme: False)] = 0.5


class Unscaled(Shares):
    def distribution(self, data):
        return np.tile(self.shares, (len(data), 1))


class ReturnsCounts(Sound):
    def train(self, data):
        return Unscaled(shares=counts(data))


class ClaimsNumbers(Sound):
    handles = Sound.handles | Handles.NUMERIC_CLASS


class DeclaresNoClass(Sound):
    handles = Handles.TABULAR


class WritesInPlace(Sound):
    def train(self, data):
        data.x[0, 0] = 0
        return super().train(data)


class ForcesAWrite(Sound):
    def train(self, data):
        data.weights.base[0] += 1
        return super().train(data)


class CountsItsFits(Sound):
    _fits = itertools.count()

    def train(self, data):
        return Shares(shares=counts(data) + next(self._fits) * np.eye(3)[0] * 1e-9)


class Peeker(Shares):
    def distribution(self, data):
        stored = data.table.column(data.columns[data.header.class_index])[data.rows]
        return np.eye(3)[np.nan_to_num(stored).astype(int)]


class PeeksAtTheTable(Sound):
    def train(self, data):
        return Peeker(shares=counts(data))


class AllButLast(Shares):
    def distribution(self, data):
        return super().distribution(data) + 0 * data.values[:, :-1].sum(axis=1, keepdims=True)


class TakesTheClassToBeLast(Classifier):
    handles = Handles.NUMERIC_ATTRIBUTES | Handles.NOMINAL_CLASS

    def train(self, data):
        return AllButLast(shares=counts(data))


class AveragesGaps(Sound):
    def train(self, data):
        return Shares(shares=counts(data) + 0 * data.x.mean())


class IgnoresWeights(Sound):
    def train(self, data):
        return Shares(shares=1.0 + np.bincount(data.y, minlength=3))


class Excused(IgnoresWeights):
    waived_checks: ClassVar = {"weights": "they cancel"}
    checked_with = "-N 4"

    needed: Annotated[int, Option("-N", "")]


class NeedsTwoRows(Sound):
    def train(self, data):
        return Shares(shares=counts(data) + data.weights[1])


class SizesBySeenLabels(Sound):
    min_rows = 2

    def train(self, data):
        return Shares(shares=np.bincount(data.y, data.weights))


class ReadsTheWholeTable(Sound):
    def train(self, data):
        return Shares(shares=counts(data) * [data.table.cells.shape[0], 1, 1])


class HoldsADictionary(Sound):
    def train(self, data):
        return Shares(shares=counts(data), extra={"a": 1})


class Forgetful(Shares):
    def distribution(self, data):
        return super().distribution(data)[:, :: vars(self).get("step", -1)]


class KeepsStateBesideItsFields(Sound):
    def train(self, data):
        model = Forgetful(shares=counts(data) * [1, 2, 3])
        vars(model)["step"] = 1
        return model


class HasALocalModel(Sound):
    def train(self, data):
        class LocalShares(Shares): ...

        return LocalShares(shares=counts(data))


class Nearest(Model):
    """Gives a row the class of the nearest training row."""

    x: Floats
    y: Floats

    def distribution(self, data):
        return np.eye(3)[self.y[self.distances(np.nan_to_num(data.x)).argmin(axis=1)].astype(int)]

    def distances(self, x):
        return np.abs(x[:, None] - self.x).sum(axis=2)


class Neighbour(Classifier):
    handles = Handles.NUMERIC_ATTRIBUTES | Handles.NOMINAL_CLASS
    model_type: ClassVar = Nearest

    def train(self, data):
        return self.model_type(x=data.x, y=data.targets)


class ScaledByTheBatch(Nearest):
    def distances(self, x):
        return (np.abs(x[:, None] - self.x) / (1 + x.max(axis=0))).sum(axis=2)


class LearnsRangesFromTestRows(Neighbour):
    model_type = ScaledByTheBatch


class Rounded(Nearest):
    def distances(self, x):
        return super().distances(x).round(6)


class HasAnAbsoluteTolerance(Neighbour):
    model_type = Rounded


class Expanded(Nearest):
    def distances(self, x):
        squares = (x**2).sum(axis=1)[:, None] + (self.x**2).sum(axis=1)
        return squares - 2 * (x[:, None] * self.x).sum(axis=2)


class AddsRawSquares(Neighbour):
    model_type = Expanded


class GoesBelowZero(Sound):
    def train(self, data):
        return Shares(shares=counts(data) * [1, 1, -0.01])


class FavoursTheFirstLabel(Sound):
    def train(self, data):
        return Shares(shares=counts(data) + np.array([100, 0, 0]))


class TrainsFoldsOtherwise(Sound):
    trains_together = True

    @classmethod
    def train_many(cls, jobs):
        return [Shares(shares=counts(data) + np.array([0, 0, 1])) for _, data in jobs]


class Copier(FilterModel):
    keeps_weights: bool = True
    leaks: bool = False
    halves: bool = False

    def transform(self, data):
        cells = data.values.copy()
        if self.leaks:
            cells[:, data.header.index_of("width")] = data.targets
        copy = Dataset(data.header, cells, data.weights, pools=data.pools)
        copy = copy if self.keeps_weights else copy.with_weights(np.ones(len(data)))
        return copy.take(slice(0, None, 2)) if self.halves else copy


class SoundFilter(Filter):
    def train(self, data):
        return Copier()


class DropsWeights(Filter):
    def train(self, data):
        return Copier(keeps_weights=False)


class LeaksTheClass(Filter):
    def train(self, data):
        return Copier(leaks=True)


class DropsRowsUnannounced(Filter):
    def train(self, data):
        return Copier(halves=True)


BROKEN = [
    (RoundsAnOption, "option round trip", "prints as `RoundsAnOption -R 0.49`"),
    (HidesAnOption, "option round trip", "reads back as HidesAnOption()"),
    (ReturnsCounts, "declared data", "adds up to 39"),
    (ClaimsNumbers, "declared data", "With a numeric class, TypeError"),
    (DeclaresNoClass, "declared data", "no kind of class"),
    (DropsRowsUnannounced, "declared data", "kept_rows"),
    (WritesInPlace, "declared data", "read-only (test_checks.py, line"),
    (ForcesAWrite, "untouched input", "train changes the data"),
    (CountsItsFits, "determinism", "two fits on the same rows differ"),
    (PeeksAtTheTable, "no peeking at the class", "depends on their class"),
    (TakesTheClassToBeLast, "no peeking at the class", "NaN"),
    (LeaksTheClass, "no peeking at the class", "depends on their class"),
    (AveragesGaps, "missing values", "NaN"),
    (IgnoresWeights, "weights", "change nothing"),
    (DropsWeights, "weights", "loses the weights"),
    (NeedsTwoRows, "one row", "IndexError"),
    (SizesBySeenLabels, "one class", "returned shape"),
    (ReadsTheWholeTable, "views and sparse data", "a view of a larger table"),
    (LearnsRangesFromTestRows, "a row alone", "depends on the other rows"),
    (HasAnAbsoluteTolerance, "units", "scaled by 1e-8"),
    (AddsRawSquares, "units", "shifted by 1e9"),
    (GoesBelowZero, "probabilities", "a probability is -"),
    (FavoursTheFirstLabel, "empty class", "no training row has"),
    (TrainsFoldsOtherwise, "trained as the folds are", "trained among folds"),
    (HoldsADictionary, "save and load", "Shares.extra holds a dict"),
    (KeepsStateBesideItsFields, "save and load", "answers otherwise"),
    (HasALocalModel, "pickle", "LocalShares"),
]


@pytest.mark.parametrize("scheme", [Sound, Neighbour, SoundFilter])
def test_a_sound_plugin_passes_every_check(scheme):
    report = check_scheme(scheme)
    assert report.passed, report


@pytest.mark.parametrize(("scheme", "check", "finding"), BROKEN)
def test_a_fault_fails_its_check_first(scheme, check, finding):
    report = check_scheme(scheme)
    assert not report
    failure = report.failures[0]
    assert (failure.check, finding in failure.finding) == (check, True), report
    assert failure.hint in str(report)


def test_every_check_has_a_plugin_that_breaks_it():
    checks = {outcome.check for outcome in check_scheme(Sound).outcomes}
    assert checks == {check for _, check, _ in BROKEN}


def test_a_scheme_can_waive_a_check_and_choose_its_options():
    report = check_scheme("Excused")
    assert (report.passed, report.scheme.needed) == (True, 4)
    assert "waived  weights (they cancel)" in str(report)
    assert str(report).endswith("passes the checks that it does not waive (weights).")


def test_the_command_takes_options_and_its_status_tells(cli):
    assert cli("plugin check Bagging -I 2 -W ZeroR").out.endswith("Bagging passes.\n")
    failing = cli("plugin check IgnoresWeights")
    assert failing.status == 1
    assert "Use `data.weights`" in failing.out
