"""Ranking candidates by their out-of-fold predictions, with standard errors of the differences."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from wekalike.plugin import Dataset, Floats, Record
from wekalike.plugin.evaluation import Scorer
from wekalike.plugin.java import divide, total
from wekalike_plugins.classifiers.meta._out_of_fold import OutOfFold

_JACKKNIFE_GROUPS = 40


class CandidateResult(Record, stored_as="Standing"):
    candidate: int  # Its place: the four ensembles, then the user's own, then the baseline.
    accuracy: float  # In percent of the rows' weight.
    behind: float  # How much worse than the leader, in the units of `score` or else of `accuracy`.
    standard_error: float  # Of `behind`.
    score: float | None = None  # None if the candidates are ranked by accuracy.
    recalls: tuple[float, ...] = ()  # By label; NaN for one without rows.

    def is_within(self, standard_errors: float) -> bool:
        return not self.behind > standard_errors * self.standard_error


def standings(
    predictions: Sequence[Sequence[OutOfFold]], data: Dataset, scorer: Scorer
) -> list[CandidateResult]:
    """Rank candidates by their repeats. Ties keep their order, and the baseline stays last."""
    repeats = len(predictions[0])
    hits = [np.sum([each.predicted == data.targets for each in own], axis=0) for own in predictions]
    results = by_accuracy(hits, data.weights, repeats)
    if scorer.metric.name != "accuracy":
        results = _by_metric(results, predictions, data, scorer)
    return [
        replace(each, recalls=_recalls(hits[each.candidate] / repeats, data)) for each in results
    ]


def by_accuracy(hits: Sequence[Floats], weights: Floats, repeats: int) -> list[CandidateResult]:
    """`standings`, given how often each got each row right.

    A row counts once in the standard error however often it was tested: repeats bring no new rows.
    """
    scores = [total(weights * each) for each in hits]
    order = _order(scores)
    leader, weight, rows = order[0], total(weights), int(np.count_nonzero(weights))
    to_percent = divide(100, weight * repeats)

    def result(candidate: int) -> CandidateResult:
        gap = scores[leader] - scores[candidate]
        deviations = weights * (hits[leader] - hits[candidate] - divide(gap, weight))
        variance = total(deviations * deviations) * divide(rows, rows - 1)
        return CandidateResult(
            candidate=candidate,
            accuracy=scores[candidate] * to_percent,
            behind=gap * to_percent,
            standard_error=math.sqrt(variance) * to_percent,
        )

    return list(map(result, order))


def _by_metric(
    results: list[CandidateResult],
    predictions: Sequence[Sequence[OutOfFold]],
    data: Dataset,
    scorer: Scorer,
) -> list[CandidateResult]:
    """Most metrics are no mean over rows, so the errors come from a delete-a-group jackknife."""
    count = min(_JACKKNIFE_GROUPS, len(data))
    groups = np.empty(len(data), dtype=np.intp)
    groups[np.argsort(data.y, kind="stable")] = np.arange(len(data)) % count
    subsets = [slice(None), *(groups != group for group in range(count))]
    scores = np.array(
        [
            [fmean(each.score(scorer, data, rows) for each in own) for rows in subsets]
            for own in predictions
        ]
    )
    merits = [scorer.merit(score) for score in scores[:, 0].tolist()]
    order = _order(merits)
    by_candidate = {each.candidate: each for each in results}

    def result(candidate: int) -> CandidateResult:
        gaps = scores[order[0], 1:] - scores[candidate, 1:]
        deviations = gaps - total(gaps) / count
        return replace(
            by_candidate[candidate],
            score=float(scores[candidate, 0]),
            behind=merits[order[0]] - merits[candidate],
            standard_error=math.sqrt(total(deviations * deviations) * (count - 1) / count),
        )

    return list(map(result, order))


def _order(merits: Sequence[float]) -> list[int]:
    *candidates, baseline = range(len(merits))
    return [*sorted(candidates, key=lambda candidate: -merits[candidate]), baseline]


def _recalls(hits: Floats, data: Dataset) -> tuple[float, ...]:
    found, present = (
        np.bincount(data.y, weights, data.header.outputs).tolist()
        for weights in (hits * data.weights, data.weights)
    )
    return tuple(map(divide, found, present))
