"""Gradient boosting for a numeric class."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Base,
    DataError,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Model,
    Option,
    default_scheme,
    report_progress,
)
from wekalike.plugin.ensembles import Wrapper, check_members, combined_inputs
from wekalike.plugin.java import EPSILON, java_text, total
from wekalike_plugins.classifiers.meta._base_checks import require_base_class, with_class_kind
from wekalike_plugins.classifiers.meta._boosting import Resume, Rounds
from wekalike_plugins.classifiers.rules.zero_r import constant_model
from wekalike_plugins.classifiers.trees.decision_stump import DecisionStump
from wekalike_plugins.common.features import LARGEST_VALUE

_LEAST_RELATIVE_GAIN = 1e-6  # of the first loss, where WEKA's threshold would be more


class AdditiveModel(Model):
    start: float
    shrinkage: float
    members: tuple[Fitted, ...]
    base_name: str

    def distribution(self, data: Dataset) -> Floats:
        return next(self.distributions_by_size(data, [len(self.members)]))

    def distributions_by_size(self, data: Dataset, sizes: Sequence[int]) -> Iterator[Floats]:
        """What boosting would predict had it been asked for each of these rising round counts."""
        result = np.full(len(data), self.start)
        for added, size in itertools.pairwise((0, *sizes)):
            for member in self.members[added:size]:
                result += _step(member, data, self.shrinkage)
            yield result[:, None].copy()

    def describe(self, header: Header) -> str:
        start = java_text(self.start)
        if not header.features:
            warning = "Warning: Non-trivial model could not be built, initial prediction is: "
            return f"AdditiveRegression\n{'=' * 18}\n\n{warning}{start}"
        members = "".join(
            f"\nModel number {number}\n\n{member}\n" for number, member in enumerate(self.members)
        )
        return (
            f"Additive Regression\n\nInitial prediction: {start}\n\n"
            f"Base classifier {self.base_name}\n\n{len(self.members)} models generated.\n{members}"
        )

    def measures(self, header: Header) -> dict[str, float]:
        return {"NumIterations": len(self.members)}

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, self.members)

    def validate(self, header: Header) -> None:
        if self.members:
            check_members(self.members, header)


class AdditiveRegression(Wrapper):
    """Adds up regressors, each trained on what those before it have left unexplained.

    It starts from the mean, or the median, and stops early once a round does not reduce the loss.

    Learnt figures
    --------------
    `NumIterations` is the number of rounds. `fitted.model.start` is the first prediction, and
    `fitted.model.members` has the regressor of each round.

    References
    ----------
    Friedman (2002), Stochastic Gradient Boosting.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import AdditiveRegression
    >>> fitted = AdditiveRegression(shrinkage=0.5).fit(wekalike.load_dataset("cpu"))
    >>> round(fitted.model.start, 1), fitted.measures()
    (105.6, {'NumIterations': 10})
    """

    rounds_option = "iterations"

    shrinkage: Annotated[
        float, Option("-S", "Factor on each member's prediction.", above=0, below=np.inf)
    ] = 1.0
    absolute_loss: Annotated[
        bool, Option("-A", "Start from the median, and stop by the absolute error.")
    ] = False
    resume: Resume = False
    iterations: Rounds = 10
    base: Base = default_scheme("weka.classifiers.trees.DecisionStump")

    def __post_init__(self) -> None:
        require_base_class(self, Handles.NUMERIC_CLASS)

    def capabilities(self) -> Handles:
        return with_class_kind(self.base.capabilities(), Handles.NUMERIC_CLASS | Handles.DATE_CLASS)

    def train(self, data: Dataset) -> AdditiveModel:
        if (np.abs(data.targets) > LARGEST_VALUE).any():
            raise DataError("AdditiveRegression cannot learn an infinite or huge class value.")
        start = self._start(data)
        residuals = data.targets - start
        members: list[Fitted] = []
        fit = self._fitter(data)
        loss = self._loss(residuals, data.weights)
        least_gain = min(EPSILON, _LEAST_RELATIVE_GAIN * loss)
        while data.header.features and len(members) < self.iterations:
            members.append(fit(residuals))
            residuals = residuals - _step(members[-1], data, self.shrinkage)
            previous_loss, loss = loss, self._loss(residuals, data.weights)
            if not previous_loss - loss > least_gain:
                break
            report_progress(len(members) / self.iterations)
        return AdditiveModel(
            start=start,
            shrinkage=self.shrinkage,
            members=tuple(members),
            base_name=self.base.full_name(),
        )

    def _fitter(self, data: Dataset) -> Callable[[Floats], Fitted]:
        if type(self.base) is DecisionStump:
            return self.base.fitter(data)
        return lambda residuals: self.base.fit(data.with_targets(residuals))

    def _start(self, data: Dataset) -> float:
        if self.absolute_loss:
            return float(np.sort(data.targets)[(len(data) - 1) // 2])
        return float(constant_model(data).prediction[0])

    def _loss(self, residuals: Floats, weights: Floats) -> float:
        weighted = weights * residuals
        return total(np.abs(weighted) if self.absolute_loss else weighted * residuals)


def _step(member: Fitted, data: Dataset, shrinkage: float) -> Floats:
    predictions = member.predict(data)
    if np.isnan(predictions).any():
        raise DataError("AdditiveRegression's base scheme left a row without a prediction.")
    return predictions * shrinkage
