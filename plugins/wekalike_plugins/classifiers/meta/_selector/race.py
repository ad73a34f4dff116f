"""Cross-validating the candidates on the same folds, and judging their differences."""

import math
import time
from collections.abc import Sequence
from typing import Self

from wekalike.plugin import Classifier, Dataset, Record, parallel_map, report_progress
from wekalike.plugin.evaluation import Scorer
from wekalike_plugins.classifiers.meta._out_of_fold import (
    OutOfFold,
    baseline,
    out_of_fold,
    shared_folds,
)
from wekalike_plugins.classifiers.meta._selector.ensembles import ensembles
from wekalike_plugins.classifiers.meta._selector.standings import CandidateResult, standings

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


class Race(Record):
    course: RaceLength
    standings: tuple[CandidateResult, ...]  # The leader first.
    baseline: CandidateResult | None = None  # ZeroR, which cannot win.
    metric: str = "accuracy"  # What ranks the candidates, in words.
    positive: int | None = None  # The label whose recall the report shows.
    positive_name: str | None = None

    def within(self, standard_errors: float) -> list[int]:
        """The candidates that are at most this far behind, the leader first."""
        return [each.candidate for each in self.standings if each.is_within(standard_errors)]

    @property
    def verdict(self) -> str:
        if not self.beats_baseline:
            return "no better than the baseline"
        if len(self.within(2)) == 1:
            return "clear"
        return "likely" if len(self.within(1)) == 1 else "too close to call"

    @property
    def beats_baseline(self) -> bool:
        """Two standard errors, since the best of several guessers often leads by one."""
        return self.baseline is None or not self.baseline.is_within(2)

    @property
    def results(self) -> tuple[CandidateResult, ...]:
        """The standings, and then the baseline."""
        return self.standings if self.baseline is None else (*self.standings, self.baseline)

    def validate(self, candidates: int) -> None:
        if sorted(each.candidate for each in self.standings) != list(range(candidates)):
            raise ValueError("the race does not fit its candidates")
        if self.positive is not None and not all(
            0 <= self.positive < len(each.recalls) for each in self.results
        ):
            raise ValueError("the race has no recall of its positive label")


class RaceRunner:
    """Runs races on one data set. Repeat n has the folds that WEKA draws with `-s seed+n`."""

    def __init__(
        self, data: Dataset, scorer: Scorer, others: Sequence[Classifier], trees: int, seed: int
    ) -> None:
        self._data, self._scorer, self._others = data, scorer, others
        self._trees, self._seed = trees, seed
        self.seconds: list[float] = []
        """What each candidate took in the last race. No model keeps it, since it varies."""

    def race(self, effort: int) -> Race:
        length = RaceLength.of(effort, self._trees)
        repeats = parallel_map(
            lambda number: self._repeat(length, number, progress=True),
            range(length.repeats),
            progress=True,
        )
        return self._ranked(length, repeats)

    def race_within(self, seconds: float) -> Race:
        """The longest race that looks set to end in time. The short one always runs."""
        start = time.perf_counter()
        short, full = RaceLength.of(0, self._trees), RaceLength.of(1, self._trees)
        race = self._ranked(short, [self._repeat(short, 0)])
        spent = time.perf_counter() - start
        expected = spent * (full.folds - 1) * full.trees / ((short.folds - 1) * short.trees)
        repeats: list[list[OutOfFold]] = []
        while len(repeats) < _MOST_REPEATS_IN_BUDGET and spent + expected <= seconds:
            repeats.append(self._repeat(full, len(repeats)))
            expected = time.perf_counter() - start - spent
            spent += expected
            report_progress(min(spent / seconds, 1))
        return self._ranked(RaceLength.of(len(repeats), self._trees), repeats) if repeats else race

    def _repeat(
        self, length: RaceLength, number: int, *, progress: bool = False
    ) -> list[OutOfFold]:
        splits = shared_folds(self._data, length.folds, self._seed, number)
        schemes = [*ensembles(length.trees, self._seed).values(), *self._others]
        return parallel_map(
            lambda scheme: out_of_fold(scheme, self._data, splits), schemes, progress=progress
        )

    def _ranked(self, length: RaceLength, repeats: list[list[OutOfFold]]) -> Race:
        by_candidate = [*zip(*repeats, strict=True), (baseline(self._data),) * len(repeats)]
        self.seconds = [sum(each.seconds for each in own) for own in by_candidate]
        *ranked, last = standings(by_candidate, self._data, self._scorer)
        return Race(
            course=length,
            standings=tuple(ranked),
            baseline=last,
            metric=str(self._scorer),
            positive=self._scorer.positive,
            positive_name=self._scorer.positive_name,
        )
