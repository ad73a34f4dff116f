"""Multinomial logistic regression."""

from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Bools,
    Classifier,
    DataError,
    Dataset,
    Floats,
    Handles,
    Header,
    Model,
    Option,
    OptionError,
    require_memory,
)
from wekalike.plugin.java import java_text, log, row_totals, total
from wekalike.plugin.options import Debug, SkipChecks
from wekalike_plugins.classifiers.functions._logistic._objective import Objective, probabilities
from wekalike_plugins.classifiers.functions._logistic.bfgs import minimise
from wekalike_plugins.classifiers.functions._logistic.layout import coefficient_tables
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.decimals import FourDecimalPlaces
from wekalike_plugins.common.empty_classes import empty_classes, without_empty_winners
from wekalike_plugins.common.features import (
    LARGEST_VALUE,
    is_far_from_zero,
    refuse_huge_values,
    varies,
)
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.vectors.columns import by_column
from wekalike_plugins.common.vectors.rows import weighted_sums
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from wekalike_plugins.filters.unsupervised.attribute.remove_useless import RemoveUseless
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

NEGLIGIBLE_LOG_ODDS = 0.005  # over a deviation of the attribute: half a percent of the odds


class RidgeLogisticModel(Model):
    preparation: Preparation
    coefficients: Floats  # for each class but the last: the intercept, then the slopes
    ridge: float
    decimal_places: int
    noise: Floats | None = None  # up to these, the intercept and each slope print as 0
    empty_classes: tuple[int, ...] = ()

    def distribution(self, data: Dataset) -> Floats:
        return without_empty_winners(self._probabilities, data, self.empty_classes)

    def describe(self, header: Header) -> str:
        names = [feature.name for feature in self.preparation.output(header).features]
        noise = np.zeros(len(names) + 1) if self.noise is None else self.noise
        tables = coefficient_tables(
            names, header.classes[:-1], self.coefficients, noise, self.decimal_places
        )
        return f"Logistic Regression with ridge parameter of {java_text(self.ridge)}\n{tables}"

    def validate(self, header: Header) -> None:
        columns = len(self.preparation.output(header).features) + 1
        if self.coefficients.shape != (len(header.classes) - 1, columns) or (
            self.noise is not None and self.noise.shape != (columns,)
        ):
            raise ValueError("the coefficients do not fit the attributes")

    def _probabilities(self, data: Dataset, allowed: Bools) -> Floats:
        intercepts, slopes = self.coefficients[:, 0].copy(), self.coefficients[:, 1:].copy()
        result = np.empty((len(data), len(allowed)))
        for rows, columns in self.preparation.feature_columns(data, LARGEST_VALUE):
            scores = weighted_sums(columns, slopes, intercepts)
            probabilities(scores, allowed.view(np.uint8), result[rows])
        return result


class Logistic(Classifier):
    """Multinomial logistic regression with a ridge penalty.

    Missing values are filled in, useless attributes dropped and labels turned into indicators.

    Learnt figures
    --------------
    `fitted.model.coefficients` has a row for each class but the last: the intercept, and then the
    slopes in the order of the model's text.

    References
    ----------
    le Cessie and van Houwelingen (1992), Ridge Estimators in Logistic Regression.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import Logistic
    >>> fitted = Logistic().fit(wekalike.load_dataset("diabetes"))
    >>> fitted.model.coefficients[0, :3].round(2).tolist()
    [8.4, -0.12, -0.04]
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.WEIGHTS

    conjugate_gradients: Annotated[
        bool, Option("-C", "Not built: optimise by conjugate gradients.")
    ] = False
    unstandardized: Annotated[
        bool, Option("-S", "Penalise the slopes of the raw attributes, not of standardised ones.")
    ] = False
    ridge: Annotated[float, Option("-R", "Penalty on the squared slopes.", min=0, below=np.inf)] = (
        1e-8
    )
    max_iterations: Annotated[
        int, Option("-M", "The most steps of the optimiser; -1 runs until it converges.", min=-1)
    ] = -1
    debug: Debug = False
    skip_checks: SkipChecks = False
    decimal_places: FourDecimalPlaces = 4

    def __post_init__(self) -> None:
        if self.conjugate_gradients:
            raise OptionError("Logistic -C (conjugate gradients) is not built. Omit it for BFGS.")

    def train(self, data: Dataset) -> RidgeLogisticModel:
        refuse_huge_values("Logistic", data)
        if len(data) > 1 and not total(data.weights) > 1:
            raise DataError("Logistic needs row weights that total more than 1. Scale them up.")
        filters = [ReplaceMissingValues(), RemoveUseless(), NominalToBinary()]
        preparation, data = Preparation.fit(filters, data)
        classes, width = len(data.header.classes), len(data.header.features) + 1
        size = (classes - 1) * width
        require_memory(
            4 * size * size + 8 * len(data) * (4 * width + classes),
            f"Logistic with {size:,} coefficients",
        )
        columns = by_column(data, np.array(data.header.feature_indices, dtype=np.intp))
        means, deviations = _scaling(columns, data.weights)
        noise = NEGLIGIBLE_LOG_ODDS / np.append(1, deviations)
        if self.unstandardized:
            # The intercept has no penalty, so a shift changes only what the optimiser can resolve.
            means = np.where(is_far_from_zero(means, deviations), means, 0)
            deviations = np.ones(len(means))
        columns -= means[:, None]
        columns /= deviations[:, None]
        coefficients = self._optimum(columns, data)
        coefficients[:, 1:] /= deviations
        shifts = np.column_stack([coefficients[:, 0], -coefficients[:, 1:] * means])
        coefficients[:, 0] = row_totals(shifts)
        return RidgeLogisticModel(
            preparation=preparation,
            coefficients=coefficients,
            ridge=self.ridge,
            decimal_places=self.decimal_places,
            noise=noise,
            empty_classes=empty_classes(data),
        )

    def _optimum(self, columns: Floats, data: Dataset) -> Floats:
        classes = len(data.header.classes)
        start = np.zeros((classes - 1, len(columns) + 1))
        if classes == 1:
            return start
        log_counts = log(np.bincount(data.y, minlength=classes) + 1.0)
        start[:, 0] = log_counts[:-1] - log_counts[-1]
        objective = Objective(columns, data.y, data.weights, classes, self.ridge)
        iterations = None if self.max_iterations == -1 else self.max_iterations
        return minimise(objective, start.reshape(-1), iterations).reshape(start.shape)


def _scaling(columns: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """What to subtract from each column, and what to divide it by, to standardise it."""
    if len(weights) == 1:
        return np.zeros(len(columns)), np.ones(len(columns))
    weight = total(weights)
    with np.errstate(over="ignore", invalid="ignore"):
        means, squares = np.empty((2, len(columns)))
        for batch in batch_slices(len(columns), len(weights)):
            weighted = weights * columns[batch]
            means[batch] = row_totals(weighted) / weight
            squares[batch] = row_totals(weighted * columns[batch])
        spread = np.abs(squares - weight * means * means)
    deviations = np.sqrt(spread / (weight - 1))
    for column in np.flatnonzero(is_far_from_zero(means, deviations)):
        offsets = columns[column] - means[column]
        deviations[column] = np.sqrt(total(weights * offsets * offsets) / (weight - 1))
    is_scaled = varies(means, deviations)
    return np.where(deviations == 0, 0, means), np.where(is_scaled, deviations, 1)
