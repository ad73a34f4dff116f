"""Scoring a model on rows, and cross-validating a scheme."""

import functools
from collections.abc import Hashable, Sequence
from dataclasses import replace

from wekalike.data import Dataset
from wekalike.data.conform import is_under
from wekalike.data.dataset import require_dataset
from wekalike.evaluation.folding import Folding
from wekalike.evaluation.folds import (
    Split,
    check_percentage,
    percentage_split,
)
from wekalike.evaluation.priors import class_priors
from wekalike.evaluation.statistics import Evaluation, Scored
from wekalike.java.random import Random
from wekalike.learners.classifier import Classifier, Fitted
from wekalike.learners.fitting import Job, fit_and_use
from wekalike.learners.training_data import TrainingData, training_data
from wekalike.roles.options import Roles
from wekalike.scheme.paths import without_output_files


def cross_validate(
    scheme: Classifier | str,
    data: TrainingData,
    folds: int = 10,
    seed: int = 1,
    *,
    target: Hashable | None = None,
    roles: Roles | None = None,
    group: str | None = None,
    time: str | None = None,
) -> Evaluation:
    """Stratified cross-validation on the folds that WEKA draws with `-x folds -s seed`.

    The data may be a frame, and `target` and `roles` are those of `Classifier.fit`.
    With `group`, rows that agree in that column stay in one fold, and it is not learnt from.
    With `time`, each fold is tested on a model of the rows that come before it in that column.
    """
    scheme = Classifier.from_spec(scheme) if isinstance(scheme, str) else scheme
    data = training_data(data, target, roles, schemes=[scheme])
    folding = Folding(group, time)
    splits = folding.splits(data, folds, Random(seed))
    return evaluate_splits(scheme, folding.features(data), splits)


def evaluate(fitted: Fitted, data: Dataset, training: Dataset | None = None) -> Evaluation:
    """Score a model. The relative errors need the `training` rows, for their priors."""
    return Evaluation([score(fitted, data, training)])


def evaluate_split(
    scheme: Classifier,
    data: TrainingData,
    percent: float = 66,
    seed: int | None = 1,
    *,
    target: Hashable | None = None,
    roles: Roles | None = None,
) -> Evaluation:
    """Train on `percent` of the rows and test on the rest; a seed of None keeps their order."""
    data = training_data(data, target, roles, schemes=[scheme])
    check_percentage(percent)
    split = percentage_split(len(data), percent, None if seed is None else Random(seed))
    return evaluate_splits(scheme, data, [split])


def evaluate_splits(scheme: Classifier, data: Dataset, splits: Sequence[Split]) -> Evaluation:
    """Fit on each split's training rows, and pool the predictions for the test rows."""
    scored = fit_and_use(
        split_jobs(scheme, data, splits),
        lambda number, fitted: score_split(fitted, data, splits[number]),
    )
    return Evaluation(scored)


def split_jobs(scheme: Classifier, data: Dataset, splits: Sequence[Split]) -> list[Job]:
    """A job for the training rows of each split. None of them writes a scheme's output file."""

    def training_rows(split: Split) -> Dataset:
        return data.take(split.train)

    scheme = without_output_files(scheme)
    return [Job(scheme, functools.partial(training_rows, split)) for split in splits]


def score_split(fitted: Fitted, data: Dataset, split: Split) -> Scored:
    return replace(score(fitted, data.take(split.test), data.take(split.train)), rows=split.test)


def score(fitted: Fitted, data: Dataset, training: Dataset | None) -> Scored:
    if not is_under(require_dataset(data), fitted.header):
        data = fitted.inputs.arrange(data)  # A listing shows values that the model cannot use.
    priors = None if training is None else class_priors(fitted.conform(training))
    distribution = fitted.raw_distribution(data)
    scored = Scored(data, distribution, priors, fitted.decide(distribution))
    if (densities := fitted.densities(data)) is None:
        return scored
    training = None if training is None else fitted.conform(training)
    return replace(scored, densities=densities, training=training)
