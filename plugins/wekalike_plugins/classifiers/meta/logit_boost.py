"""Additive logistic regression over any regressor."""

import itertools
import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Attribute,
    Base,
    Bools,
    DataError,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Model,
    Option,
    OptionError,
    Random,
    Seed,
    default_scheme,
    report_progress,
)
from wekalike.plugin.ensembles import Bootstrap, Wrapper, check_members, combined_inputs
from wekalike.plugin.evaluation import class_priors
from wekalike.plugin.java import divide, log, num, row_totals, total
from wekalike_plugins.classifiers.meta._boosting import (
    Resample,
    Resume,
    Rounds,
    heaviest_rows,
    softmax,
)
from wekalike_plugins.classifiers.rules.zero_r import fallback_model

_RESPONSE = Attribute("'pseudo class'")
_UNUSED = "Accepted for WEKA's scripts; --threads sets the threads."
_TWO_CLASS_NOTE = (
    "Two-class case: second classifier predicts additive inverse of first classifier "
    "and is not explicitly computed.\n\n"
)


class LogitBoostModel(Model):
    rounds: tuple[tuple[Fitted, ...], ...]  # a member per class, but only one for two classes
    initial_scores: Floats
    shrinkage: float
    print_initial_scores: bool
    decimal_places: int

    def distribution(self, data: Dataset) -> Floats:
        return next(self.distributions_by_size(data, [len(self.rounds)]))

    def distributions_by_size(self, data: Dataset, sizes: Sequence[int]) -> Iterator[Floats]:
        """What boosting would predict had it been asked for each of these rising round counts."""
        scores, rows = np.tile(self.initial_scores, (len(data), 1)), _as_regression(data)
        for added, size in itertools.pairwise((0, *sizes)):
            for members in self.rounds[added:size]:
                scores += _score_steps(members, rows, data.header.outputs, self.shrinkage)
            yield softmax(scores)

    def describe(self, header: Header) -> str:
        titles = [
            f"\n\tClass {number} ({header.class_attribute.name}={label})"
            for number, label in enumerate(header.classes, 1)
        ]
        parts = []
        if self.print_initial_scores:
            scores = (num(score, self.decimal_places) for score in self.initial_scores)
            parts += ["Initial Fs: \n", *map("{}: {}\n".format, titles, scores), "\n"]
        parts.append("LogitBoost: Base classifiers and their weights: \n")
        for number, members in enumerate(self.rounds, 1):
            parts += [f"\nIteration {number}", *map("{}\n\n{}\n".format, titles, members)]
            parts.append(_TWO_CLASS_NOTE if len(titles) == 2 else "")
        return "".join(parts) + f"Number of performed iterations: {len(self.rounds)}\n"

    def validate(self, header: Header) -> None:
        if self.initial_scores.shape != (len(header.classes),):
            raise ValueError("the initial scores do not fit the class")
        for members in self.rounds:
            check_members(members, _as_regression(Dataset.empty(header)).header)
            if len(members) != _members_per_round(header):
                raise ValueError("a round does not fit the class")

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, (each for members in self.rounds for each in members))


class LogitBoost(Wrapper):
    """Builds class scores by fitting a regressor, round by round, to what is still wrong.

    Learnt figures
    --------------
    `fitted.model.rounds` has each round's fitted members: one per class, or one for two classes.

    References
    ----------
    Jerome Friedman, Trevor Hastie and Robert Tibshirani (2000), Additive Logistic Regression.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import LogitBoost
    >>> fitted = LogitBoost(iterations=4).fit(wekalike.load_dataset("iris"))
    >>> len(fitted.model.rounds), len(fitted.model.rounds[0])
    (4, 3)
    """

    rounds_option = "iterations"

    resample: Resample = False
    weight_percent: Annotated[
        int,
        Option(
            "-P",
            "Train on the heaviest rows that make up this percent of the weight.",
            min=0,
            shown=lambda scheme: not scheme.resample,
        ),
    ] = 100
    estimated_priors: Annotated[
        bool, Option("-use-estimated-priors", "Start from the class frequencies.")
    ] = False
    least_gain: Annotated[
        float, Option("-L", "Stop once the mean log-likelihood changes by less than this.")
    ] = -sys.float_info.max
    shrinkage: Annotated[float, Option("-H", "Factor on each member's prediction.")] = 1.0
    largest_response: Annotated[float, Option("-Z", "Bound on the responses.", above=0)] = 3.0
    pool_size: Annotated[int, Option("-O", _UNUSED)] = 1
    prediction_threads: Annotated[int, Option("-E", _UNUSED)] = 1
    resume: Resume = False
    seed: Seed = 1
    iterations: Rounds = 10
    base: Base = default_scheme("weka.classifiers.trees.DecisionStump")

    def __post_init__(self) -> None:
        if self.resample and self.weight_percent != 100:
            raise OptionError("LogitBoost takes either -Q or -P, not both.")
        if Handles.NUMERIC_CLASS not in self.base.capabilities():
            name = self.base.display_name()
            raise OptionError(f"LogitBoost needs a base that predicts numbers; {name} does not.")

    def capabilities(self) -> Handles:
        refused = Handles.ANY_CLASS | Handles.UNLABELLED_ROWS | Handles.ONE_LABEL_CLASS
        return super().capabilities() & ~refused | Handles.NOMINAL_CLASS

    def train(self, data: Dataset) -> Model:
        if not data.header.features:
            return fallback_model(self, data)
        classes = data.header.outputs
        start = class_priors(data) if self.estimated_priors else np.full(classes, 1 / classes)
        initial_scores = np.zeros(classes)
        if self.estimated_priors:
            initial_scores = log(start) - total(log(start)) / classes
        scores, chances = np.tile(initial_scores, (len(data), 1)), np.tile(start, (len(data), 1))
        random = Random(self.seed)
        rounds: list[tuple[Fitted, ...]] = []
        loss = _mean_loss(chances, data)
        rows = _as_regression(data)  # Made once, so that all members share its header.
        labels = [(at, data.y == at) for at in range(_members_per_round(data.header))]
        while len(rounds) < self.iterations:
            samples = (self._sample(rows, has, chances[:, at], random) for at, has in labels)
            rounds.append(tuple(map(self.base.fit, samples)))
            scores += _score_steps(rounds[-1], rows, classes, self.shrinkage)
            chances = softmax(scores)
            previous_loss, loss = loss, _mean_loss(chances, data)
            if abs(previous_loss - loss) < self.least_gain:
                break
            report_progress(len(rounds) / self.iterations)
        return LogitBoostModel(
            rounds=tuple(rounds),
            initial_scores=initial_scores,
            shrinkage=self.shrinkage,
            print_initial_scores=self.estimated_priors,
            decimal_places=self.decimal_places,
        )

    def _sample(self, data: Dataset, is_label: Bools, chances: Floats, random: Random) -> Dataset:
        """The regression problem of one class in one round."""
        with np.errstate(divide="ignore", over="ignore"):
            pulls = np.minimum(1 / np.where(is_label, chances, 1 - chances), self.largest_response)
        responses = np.where(is_label, pulls, -pulls)
        weights = data.weights * ((is_label - chances) / responses)
        weights *= divide(total(data.weights), total(weights)) if weights.any() else 1
        sample = data.with_targets(responses).with_weights(weights)
        if self.weight_percent < 100:
            return heaviest_rows(sample, self.weight_percent)
        if self.resample or Handles.WEIGHTS not in self.base.capabilities():
            return Bootstrap(sample).copies(random)
        return sample


def _members_per_round(header: Header) -> int:
    return 1 if header.outputs == 2 else header.outputs


def _as_regression(data: Dataset) -> Dataset:
    return data.with_targets(np.full(len(data), np.nan), _RESPONSE)


def _score_steps(
    members: tuple[Fitted, ...], rows: Dataset, classes: int, shrinkage: float
) -> Floats:
    steps = shrinkage * np.column_stack([member.predict(rows) for member in members])
    if np.isnan(steps).any():
        raise DataError("LogitBoost's base scheme left a row without a prediction.")
    if classes == 2:
        steps = np.hstack([steps, -steps])
    return (steps - (row_totals(steps) / classes)[:, None]) * (classes - 1) / classes


def _mean_loss(chances: Floats, data: Dataset) -> float:
    with np.errstate(invalid="ignore"):
        losses = -data.weights * log(chances[np.arange(len(data)), data.y])
    return divide(total(losses), total(data.weights))
