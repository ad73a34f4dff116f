"""Finding the best of several schemes on the same folds."""

import functools
import math
from collections.abc import Callable, Sequence

from wekalike.plugin import Classifier, Dataset, Ints, OptionError, Random, parallel_map
from wekalike.plugin.evaluation import Evaluation, Split, evaluate_splits, fold

_MOST_CANDIDATES = 1_000_000


def check_candidate_count(name: str, count: float) -> None:
    if count > _MOST_CANDIDATES:
        raise OptionError(f"{name} tries at most {_MOST_CANDIDATES:,} settings.")


def inner_folds(order: Ints, folds: int) -> list[Split]:
    """The folds of rows in this order. A fresh generator shuffles each one's training rows."""

    def training_rows(number: int) -> Ints:
        return Random(1).shuffled(fold(order, folds, number).train)

    # Stored, the training rows of leave-one-out would take memory by the square of the rows.
    return [
        Split(functools.partial(training_rows, number), fold(order, folds, number).test)
        for number in range(folds)
    ]


def candidate_scores(
    candidates: Sequence[Classifier],
    data: Dataset,
    splits: Sequence[Split],
    score: Callable[[Evaluation], float],
) -> list[float]:
    return parallel_map(
        lambda scheme: score(evaluate_splits(scheme, data, splits)), candidates, progress=True
    )


def best_first(scores: Sequence[float], *, lower_is_better: bool) -> list[int]:
    """The places of the scores. Equal ones keep their order, and undefined ones come last."""
    sign = 1 if lower_is_better else -1
    losses = [math.inf if math.isnan(score) else sign * score for score in scores]
    return sorted(range(len(scores)), key=losses.__getitem__)
