"""Choosing the number of boosting rounds by cross-validation."""

import itertools
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Base,
    DataError,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Option,
    OptionError,
    Random,
    Seed,
    default_scheme,
    fit_many,
)
from wekalike.plugin.ensembles import WrappedModel, Wrapper
from wekalike.plugin.evaluation import (
    Evaluation,
    Scored,
    Split,
    class_priors,
    fold,
    percentage_split,
    split_jobs,
    stratify,
)
from wekalike.plugin.java import java_text, total
from wekalike.plugin.options import choice_codec
from wekalike_plugins.classifiers.meta.logit_boost import LogitBoostModel

_UNUSED = "Accepted for WEKA's scripts; --threads sets the threads."
_OVERALL: dict[str, Callable[[Evaluation], float]] = {
    "RMSE": lambda result: result.root_mean_squared_error,
    "MAE": lambda result: result.mean_absolute_error,
    "RAE": lambda result: result.relative_absolute_error,
    "RRSE": lambda result: result.root_relative_squared_error,
    "Incorrect": lambda result: result.incorrect,
    "Correct": lambda result: result.correct,
    "Kappa": lambda result: result.kappa,
    "Correlation": lambda result: result.correlation,
}
_BY_CLASS: dict[str, Callable[[Evaluation], Floats]] = {
    "FP rate": lambda result: result.confusion.false_positive_rate,
    "TP rate": lambda result: result.confusion.recall,
    "Precision": lambda result: result.confusion.precision,
    "Recall": lambda result: result.confusion.recall,
    "F-measure": lambda result: result.confusion.f_measure,
    "MCC": lambda result: result.confusion.matthews_correlation,
    "ROC area": lambda result: result.roc_areas,
    "PRC area": lambda result: result.prc_areas,
}
_MINIMISED = ("RMSE", "MAE", "RAE", "RRSE", "Incorrect", "FP rate")


class ChosenRoundsModel(WrappedModel):
    member: Fitted
    rounds: int
    best_value: float

    @property
    def wrapped(self) -> Fitted:
        return self.member

    def describe(self, header: Header) -> str:
        text = self.member.describe()
        if self.rounds == 0 and isinstance(self.member.model, LogitBoostModel):
            text = text.rpartition("LogitBoost: ")[0] + "LogitBoost: No model built yet."
        return (
            f"Best value found: {java_text(self.best_value)}\n"
            f"Best number of iterations found: {self.rounds}\n\n\n\n{text}"
        )

    def tuned_values(self, header: Header) -> dict[str, float]:
        return {"BestNumIts": self.rounds, "BestVal": self.best_value}


class IterativeClassifierOptimizer(Wrapper):
    """Finds by cross-validation how many rounds of boosting predict best.

    The base is LogitBoost, AdaBoostM1 or AdditiveRegression. Its own -I is the limit, so raise it:
    `-- -I 500`. A fold whose boosting ends early keeps its last model.

    Learnt figures
    --------------
    `fitted.measures()` has the chosen rounds as `BestNumIts` and their score as `BestVal`.
    `fitted.model.member` is the fitted base.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import IterativeClassifierOptimizer
    >>> IterativeClassifierOptimizer().fit(wekalike.load_dataset("iris")).measures()["BestNumIts"]
    4
    """

    averaged: Annotated[
        bool, Option("-A", "Average the folds' scores, and do not pool their predictions.")
    ] = False
    base: Base = default_scheme("weka.classifiers.meta.LogitBoost")
    patience: Annotated[
        int, Option("-L", "Stop this many rounds after the best so far.", min=0)
    ] = 50
    pool_size: Annotated[int, Option("-P", _UNUSED)] = 1
    evaluation_threads: Annotated[int, Option("-E", _UNUSED)] = 1
    step: Annotated[int, Option("-I", "Score after every so many rounds.", min=1)] = 1
    folds: Annotated[int, Option("-F", "Folds of the cross-validation.", min=2)] = 10
    runs: Annotated[int, Option("-R", "How often it is repeated.", min=1)] = 1
    percentage: Annotated[
        float,
        Option(
            "-percentage", "Unless 0, train once on this percent of the rows.", min=0, below=100
        ),
    ] = 0.0
    keep_order: Annotated[bool, Option("-order", "With -percentage, do not shuffle.")] = False
    metric: Annotated[
        str, Option("-metric", "What to optimise.", codec=choice_codec((*_OVERALL, *_BY_CLASS)))
    ] = "RMSE"
    label_index: Annotated[
        int,
        Option(
            "-class-value-index",
            "The class, from 0, for a metric of one class; -1 averages over all.",
            min=-1,
            hide_default=True,
        ),
    ] = -1
    seed: Seed = 1

    def __post_init__(self) -> None:
        if self.base.rounds_option != "iterations" or not hasattr(self.base, "resume"):
            raise OptionError(
                "IterativeClassifierOptimizer needs LogitBoost, AdaBoostM1 or AdditiveRegression "
                f"as its base, not {self.base.display_name()}. Tune takes any scheme."
            )

    def capabilities(self) -> Handles:
        return self.base.capabilities() & ~Handles.WEIGHTS & ~Handles.UNLABELLED_ROWS

    def as_trained(self, model: ChosenRoundsModel) -> Self:
        return self

    def train(self, data: Dataset) -> ChosenRoundsModel:
        if self.label_index >= data.header.outputs:
            raise OptionError(
                f"-class-value-index counts from 0, so it must be below {data.header.outputs}."
            )
        splits = self._splits(data)
        tests = [data.take(split.test) for split in splits]
        priors = [class_priors(data.take(each.train) if self.averaged else data) for each in splits]
        sign, best = (1, sys.float_info.max) if self.metric in _MINIMISED else (-1, math.ulp(0))
        best_rounds = 0
        for rounds, outputs in enumerate(self._outputs_by_round(data, splits, tests)):
            if rounds % self.step == 0:
                value = self._score(list(map(Scored, tests, outputs, priors)))
                if sign * value < sign * best:
                    best, best_rounds = value, rounds
            if rounds - best_rounds >= self.patience:
                break
        member = self.base.replace(iterations=best_rounds).fit(data)
        return ChosenRoundsModel(member=member, rounds=best_rounds, best_value=best)

    def _splits(self, data: Dataset) -> list[Split]:
        random = Random(self.seed)
        if self.percentage:
            split = percentage_split(
                len(data), self.percentage, None if self.keep_order else random
            )
            if not (len(split.train) and len(split.test)):
                raise DataError(f"-percentage {self.percentage:g} leaves no rows on one side.")
            return [split]
        if len(data) < 2:
            raise DataError("IterativeClassifierOptimizer needs 2 or more rows to cross-validate.")
        order, folds, splits = np.arange(len(data)), min(self.folds, len(data)), []
        for _ in range(self.runs):
            order = stratify(data, random.shuffled(order), folds)
            for train, test in (fold(order, folds, number) for number in range(folds)):
                splits.append(Split(random.shuffled(train), test))
        return splits

    def _outputs_by_round(
        self, data: Dataset, splits: Sequence[Split], tests: Sequence[Dataset]
    ) -> Iterator[Sequence[Floats]]:
        """Each split's predictions after 0 rounds, 1, and so on up to the base's limit.

        A high limit is seldom reached, so the base is trained for ever more rounds as they are
        asked for.
        """
        limit, first, last = vars(self.base)["iterations"], 0, 0
        while first <= limit:
            members = fit_many(split_jobs(self.base.replace(iterations=last), data, splits))
            sizes = range(first, last + 1)
            yield from zip(*map(_outputs, members, tests, itertools.repeat(sizes)), strict=True)
            first, last = last + 1, min(max(3 * last, 2 * self.patience, 1), limit)

    def _score(self, batches: list[Scored]) -> float:
        if self.averaged:
            return total([self._value(Evaluation([each])) for each in batches]) / len(batches)
        return self._value(Evaluation(batches))

    def _value(self, result: Evaluation) -> float:
        if self.metric in _OVERALL:
            return _OVERALL[self.metric](result)
        values = _BY_CLASS[self.metric](result)
        if self.label_index < 0:
            return result.confusion.weighted_average(values)
        return float(values[self.label_index])


def _outputs(member: Fitted, test: Dataset, sizes: range) -> Iterator[Floats]:
    if by_size := getattr(member.model, "distributions_by_size", None):
        yield from by_size(test.blanked(), sizes)
    else:  # It fell back to ZeroR.
        yield from itertools.repeat(member.raw_distribution(test), len(sizes))
