"""Cross-validating the candidates on the same folds, and judging their differences."""

import math
import time
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from wekalike.plugin import (
    Classifier,
    Dataset,
    Floats,
    Random,
    Record,
    parallel_map,
    report_progress,
)
from wekalike.plugin.evaluation import Split, cross_validation_splits, evaluate_splits
from wekalike.plugin.java import divide, total, wrap_int32
from wekalike_plugins.classifiers.meta._selector.ensembles import ensembles

FEWEST_ROWS = 20
_MOST_REPEATS_IN_BUDGET = 20
_USUAL_REPEATS = 3
_ENOUGH_PREDICTIONS = 3000


def usual_effort(rows: int) -> int:
    """Repeats average out the luck of the folds, which matters less the more rows there are."""
    return min(_USUAL_REPEATS, math.ceil(_ENOUGH_PREDICTIONS / rows))


class RaceLength(Record, stored_as="Course"):
    """How long a race is."""

    folds: int
    trees: int
    repeats: int

    @classmethod
    def of(cls, effort: int, trees: int) -> Self:
        """Effort 0 is the short race; any other counts cross-validations at full size."""
        if effort == 0:
            return cls(folds=3, trees=min(trees, 24), repeats=1)
        return cls(folds=5, trees=trees, repeats=effort)


class CandidateResult(Record, stored_as="Standing"):
    """A candidate's result, in percent of the rows' weight."""

    candidate: int  # Its place in the field: the four ensembles, then the user's own.
    accuracy: float
    behind: float  # The leader's accuracy less this one's.
    standard_error: float  # Of `behind`, from the differences row by row.

    def is_within(self, standard_errors: float) -> bool:
        return self.behind <= standard_errors * self.standard_error


class Race(Record):
    course: RaceLength
    standings: tuple[CandidateResult, ...]  # The leader first.

    def within(self, standard_errors: float) -> list[int]:
        """The candidates that are at most this far behind, the leader first."""
        return [each.candidate for each in self.standings if each.is_within(standard_errors)]

    @property
    def verdict(self) -> str:
        if len(self.within(2)) == 1:
            return "clear"
        return "likely" if len(self.within(1)) == 1 else "too close to call"


class _Lap(NamedTuple):
    """One cross-validation of one candidate."""

    hits: Floats  # By row, 1 or 0.
    seconds: float


class Track:
    """Runs races on one data set. Repeat n has the folds that WEKA draws with `-s seed+n`."""

    def __init__(self, data: Dataset, others: Sequence[Classifier], trees: int, seed: int) -> None:
        self._data, self._others, self._trees, self._seed = data, others, trees, seed
        self.seconds: list[float] = []
        """What each candidate took in the last race. No model keeps it, since it varies."""

    def race(self, effort: int) -> Race:
        course = RaceLength.of(effort, self._trees)
        repeats = parallel_map(
            lambda number: self._repeat(course, number, progress=True),
            range(course.repeats),
            progress=True,
        )
        return self._judge(course, repeats)

    def race_within(self, seconds: float) -> Race:
        """The longest race that looks set to end in time. The short one always runs."""
        start = time.perf_counter()
        short, full = RaceLength.of(0, self._trees), RaceLength.of(1, self._trees)
        race = self._judge(short, [self._repeat(short, 0)])
        spent = time.perf_counter() - start
        expected = spent * (full.folds - 1) * full.trees / ((short.folds - 1) * short.trees)
        repeats: list[list[_Lap]] = []
        while len(repeats) < _MOST_REPEATS_IN_BUDGET and spent + expected <= seconds:
            repeats.append(self._repeat(full, len(repeats)))
            race = self._judge(RaceLength.of(len(repeats), self._trees), repeats)
            expected = time.perf_counter() - start - spent
            spent += expected
            report_progress(min(spent / seconds, 1))
        return race

    def _repeat(self, course: RaceLength, number: int, *, progress: bool = False) -> list[_Lap]:
        random = Random(wrap_int32(self._seed + number))
        splits = cross_validation_splits(self._data, course.folds, random)
        field = [*ensembles(course.trees, self._seed).values(), *self._others]
        return parallel_map(lambda scheme: self._lap(scheme, splits), field, progress=progress)

    def _lap(self, scheme: Classifier, splits: list[Split]) -> _Lap:
        start = time.perf_counter()
        result = evaluate_splits(scheme, self._data, splits)
        hits = np.empty(len(self._data))
        hits[np.concatenate([split.test for split in splits])] = result.predicted == result.actual
        return _Lap(hits, time.perf_counter() - start)

    def _judge(self, course: RaceLength, repeats: list[list[_Lap]]) -> Race:
        by_candidate = list(zip(*repeats, strict=True))
        self.seconds = [sum(lap.seconds for lap in laps) for laps in by_candidate]
        hits = [np.sum([lap.hits for lap in laps], axis=0) for laps in by_candidate]
        return Race(course=course, standings=standings(hits, self._data.weights, len(repeats)))


def standings(hits: Sequence[Floats], weights: Floats, repeats: int) -> tuple[CandidateResult, ...]:
    """Rank the candidates, given how often each got each row right. Ties keep their order.

    A row counts once in the standard error however often it was tested: repeats bring no new rows.
    """
    scores = [total(weights * each) for each in hits]
    order = sorted(range(len(hits)), key=lambda candidate: -scores[candidate])
    leader, weight, rows = order[0], total(weights), int(np.count_nonzero(weights))
    to_percent = divide(100, weight * repeats)

    def standing(candidate: int) -> CandidateResult:
        gap = scores[leader] - scores[candidate]
        deviations = weights * (hits[leader] - hits[candidate] - divide(gap, weight))
        variance = total(deviations * deviations) * divide(rows, rows - 1)
        return CandidateResult(
            candidate=candidate,
            accuracy=scores[candidate] * to_percent,
            behind=gap * to_percent,
            standard_error=math.sqrt(variance) * to_percent,
        )

    return tuple(map(standing, order))
