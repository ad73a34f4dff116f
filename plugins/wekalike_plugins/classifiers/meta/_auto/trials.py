"""Trying the candidates on rows that they have not trained on."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, Fitted, Floats, Random, parallel_map, report_progress
from wekalike.plugin.evaluation import Split
from wekalike_plugins.classifiers.meta._auto.portfolio import Candidate
from wekalike_plugins.classifiers.meta._out_of_fold import out_of_fold, shares_to_average

_PROBED_SHARE = 1 / 8
_LEAST_PROBED_ROWS = 50
_ROUNDS_FOR_ALL_ROWS = 1.15  # More rows bear more rounds.


class Trial(NamedTuple):
    candidate: Candidate
    distribution: Floats | None  # For the held-out rows, or None if it was left out.
    seconds: float = 0.0
    left_out: str | None = None


def failure_text(error: Exception) -> str:
    cause, *_ = str(error).splitlines() or [type(error).__name__]
    return f"failed: {cause}"


class TrialRunner:
    def __init__(self, data: Dataset, splits: Sequence[Split]) -> None:
        self._data, self._splits = data, splits
        self.held_out = np.sort(np.concatenate([split.test for split in splits]))

    def run_all(self, candidates: Sequence[Candidate]) -> list[Trial]:
        return parallel_map(self._run, candidates, progress=True)

    def run_within(self, candidates: Sequence[Candidate], seconds: float, seed: int) -> list[Trial]:
        """In order, each that looks set to leave time for training on all rows."""
        trials: list[Trial] = []
        start, reserved = time.perf_counter(), 0.0
        passes = sum(len(split.train) for split in self._splits) / len(self._data)
        for candidate in candidates:
            left = seconds - (time.perf_counter() - start) - reserved
            is_first = all(trial.distribution is None for trial in trials)
            if is_first or (left > 0 and self._fit_seconds(candidate, seed) * (passes + 1) < left):
                trials.append(self._run(candidate))
                reserved += trials[-1].seconds / passes
            else:
                trials.append(Trial(candidate, None, left_out="did not fit into the budget."))
            report_progress(min((time.perf_counter() - start) / seconds, 1))
        return trials

    def _run(self, candidate: Candidate) -> Trial:
        rounds: list[int] = []

        def output(fitted: Fitted, rows: Dataset) -> Floats:
            if candidate.finds_rounds:
                rounds.append(int(fitted.measures()["NumIterations"]))
            return shares_to_average(fitted, rows)

        try:
            result = out_of_fold(candidate.scheme, self._data, self._splits, output)
        except Exception as error:  # A plugin may raise anything, and must cost only itself.
            return Trial(candidate, None, left_out=failure_text(error))
        if rounds:
            iterations = max(1, round(_ROUNDS_FOR_ALL_ROWS * sum(rounds) / len(rounds)))
            settled = candidate.scheme.replace(iterations=iterations, validation_percent=0.0)
            candidate = candidate._replace(scheme=settled, finds_rounds=False)
        return Trial(candidate, result.distribution[self.held_out], result.seconds)

    def _fit_seconds(self, candidate: Candidate, seed: int) -> float:
        """What one fit on all rows would take, to judge by a sample."""
        rows = len(self._data)
        size = min(rows, max(_LEAST_PROBED_ROWS, int(rows * _PROBED_SHARE)))
        sample = Random(seed).permutation(rows)[:size]
        split = Split(sample, sample[: max(1, size // 4)])
        seconds = TrialRunner(self._data, [split])._run(candidate).seconds
        return seconds * (rows / size) ** (2 if candidate.is_quadratic else 1)
