"""Out-of-fold predictions of candidate schemes, for those that select among them or blend them."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Classifier, Dataset, Fitted, Floats, Random
from wekalike.plugin.ensembles import fit_and_use
from wekalike.plugin.evaluation import Scorer, Split, cross_validation_splits, split_jobs
from wekalike.plugin.java import wrap_int32
from wekalike_plugins.classifiers.meta.ada_boost_m1 import BoostedModel
from wekalike_plugins.classifiers.meta.encoded_classifier import EncodedModel
from wekalike_plugins.classifiers.rules.zero_r import ZeroR


class OutOfFold(NamedTuple):
    """What a scheme makes of each row when it has not trained on it, in the data's own order."""

    distribution: Floats  # A column per label, or one of numbers.
    predicted: Floats  # The decisions, which obey a model's threshold.
    seconds: float  # By the clock, so it varies from run to run.

    def score(self, scorer: Scorer, data: Dataset, rows: np.ndarray | slice = slice(None)) -> float:
        return scorer(
            data.targets[rows], data.weights[rows], self.distribution[rows], self.predicted[rows]
        )


def shared_folds(data: Dataset, folds: int, seed: int, repeat: int = 0) -> list[Split]:
    """The stratified folds that WEKA draws with `-x folds -s seed+repeat`."""
    return cross_validation_splits(data, folds, Random(wrap_int32(seed + repeat)))


def out_of_fold(
    scheme: Classifier,
    data: Dataset,
    splits: Sequence[Split],
    output: Callable[[Fitted, Dataset], Floats] = Fitted.raw_distribution,
) -> OutOfFold:
    """Cross-validate on all threads, keeping no model. A row that no split tests gets NaN."""
    start = time.perf_counter()
    distribution = np.full((len(data), data.header.outputs), np.nan)
    predicted = np.full(len(data), np.nan)

    def test(number: int, fitted: Fitted) -> None:
        rows = splits[number].test
        distribution[rows] = output(fitted, data.take(rows))
        predicted[rows] = fitted.decide(distribution[rows])

    fit_and_use(split_jobs(scheme, data, splits), test)
    return OutOfFold(distribution, predicted, time.perf_counter() - start)


def baseline(data: Dataset) -> OutOfFold:
    """ZeroR of all rows. Fold by fold its priors would differ, and pool to a ROC area under 0.5."""
    start = time.perf_counter()
    data = data.select([data.header.class_position])  # Nothing is then encoded for it.
    fitted = ZeroR().fit(data)
    distribution = fitted.distribution(data)
    return OutOfFold(distribution, fitted.decide(distribution), time.perf_counter() - start)


def shares_to_average(fitted: Fitted, data: Dataset) -> Floats:
    """AdaBoostM1's own probabilities are all but 0 and 1, and would outvote everyone else."""
    if isinstance(fitted.model, EncodedModel):
        return shares_to_average(fitted.model.base, fitted.model.encoding.transform(data.blanked()))
    if isinstance(fitted.model, BoostedModel):
        return fitted.model.vote_shares(data.blanked())
    return fitted.raw_distribution(data)
