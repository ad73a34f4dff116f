"""A straight line on one attribute."""

from typing import Annotated, NamedTuple

import numpy as np

from wekalike.plugin import Classifier, DataError, Dataset, Floats, Handles, Header, Model, Option
from wekalike.plugin.java import java_text, nonzero_num, row_totals, total
from wekalike_plugins.classifiers.functions._regression.analysis import RegressionAnalysis
from wekalike_plugins.classifiers.functions._regression.least_squares import Fit
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.features import NOISE_SHARE, bounded, refuse_huge_values
from wekalike_plugins.common.vectors.columns import by_column


class _Line(NamedTuple):
    """Floats, for several attributes side by side."""

    error: Floats  # infinite if the attribute does not vary
    slope: Floats
    intercept: Floats
    if_missing: Floats


class StraightLine(Model):
    attribute: int | None  # None if no attribute varies
    slope: float
    intercept: float
    if_missing: float
    noise: tuple[float, float] = (0.0, 0.0)  # up to these, the slope and the others print as 0
    analysis: RegressionAnalysis | None = None

    def distribution(self, data: Dataset) -> Floats:
        if self.attribute is None:
            return np.full((len(data), 1), self.intercept)
        cells = bounded(data.column(self.attribute))[:, None]
        return np.where(np.isnan(cells), self.if_missing, self.intercept + self.slope * cells)

    def describe(self, header: Header) -> str:
        if self.attribute is None:
            return f"Predicting constant {java_text(self.intercept)}\n"
        name, table = header.names[self.attribute], ""
        if self.analysis:
            table = self.analysis.text([name], [self.slope, self.intercept], self.noise, 4, finer=5)
        slope = nonzero_num(self.slope, 2, negligible=self.noise[0])
        intercept, if_missing = (
            nonzero_num(value, 2, negligible=self.noise[1])
            for value in (abs(self.intercept), self.if_missing)
        )
        return (
            f"Linear regression on {name}\n\n"
            f"{slope} * {name} {'+' if self.intercept > 0 else '-'} {intercept}\n\n"
            f"Predicting {if_missing} if attribute value is missing.{table}\n"
        )

    def validate(self, header: Header) -> None:
        if self.attribute is not None and self.attribute not in header.feature_indices:
            raise ValueError("the line is on an attribute that the data does not have")


class SimpleLinearRegression(Classifier):
    """Fits a straight line on the one attribute that leaves the least squared error.

    A row that lacks the attribute gets the mean class of the training rows that lacked it or, if
    none did, of them all.

    Learnt figures
    --------------
    `fitted.model.attribute` is the attribute's position, and `fitted.model.slope` and
    `fitted.model.intercept` are the line. `fitted.model.if_missing` is the answer without it.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import SimpleLinearRegression
    >>> model = SimpleLinearRegression().fit(wekalike.load_dataset("cpu")).model
    >>> model.attribute, round(model.slope, 4)
    (2, 0.0118)
    """

    handles = (
        Handles.NUMERIC_ATTRIBUTES
        | Handles.DATE_ATTRIBUTES
        | Handles.MISSING_VALUES
        | Handles.NUMERIC_CLASS
        | Handles.DATE_CLASS
        | Handles.WEIGHTS
    )

    additional_stats: Annotated[
        bool, Option("-additional-stats", "Print standard errors, t-statistics, R^2 and F.")
    ] = False

    def train(self, data: Dataset) -> StraightLine:
        refuse_huge_values("SimpleLinearRegression", data)
        if self.additional_stats and (data.weights != 1).any():
            raise DataError(
                "SimpleLinearRegression has -additional-stats only for rows of weight 1."
            )
        if not data.weights.any():
            raise DataError("SimpleLinearRegression needs a training row whose weight is above 0.")
        data = data if data.weights.all() else data.take(data.weights > 0)
        targets, weights = data.targets, data.weights
        features = np.array(data.header.feature_indices, dtype=np.intp)
        parts = [
            _lines(by_column(data, features[batch]), targets, weights)
            for batch in batch_slices(len(features), len(data), 2**15)
        ]
        lines = _Line(*np.hstack([np.empty((4, 0)), *parts]))
        if not np.isfinite(lines.error).any():
            mean = total(weights * targets) / total(weights)
            return StraightLine(attribute=None, slope=0.0, intercept=mean, if_missing=mean)
        best = int(lines.error.argmin())
        _, slope, intercept, if_missing = (float(part[best]) for part in lines)
        attribute, analysis = int(features[best]), None
        cells, noise = data.column(attribute), NOISE_SHARE * targets.std()
        if self.additional_stats:
            known = data.take(~np.isnan(cells))
            error = total((intercept + slope * known.column(attribute) - known.targets) ** 2)
            fit = Fit(np.array([best]), np.array([slope]), intercept, error, None)
            analysis = RegressionAnalysis.of(fit, known)
        return StraightLine(
            attribute=attribute,
            slope=slope,
            intercept=intercept,
            if_missing=if_missing,
            noise=(float(noise / (np.nanmax(cells) - np.nanmin(cells))), float(noise)),
            analysis=analysis,
        )


def _lines(cells: Floats, targets: Floats, weights: Floats) -> _Line:
    """`cells` has a row per attribute."""
    missing = np.isnan(cells)
    varies = np.fmin.reduce(cells, axis=1) < np.fmax.reduce(cells, axis=1)
    # Without gaps, all attributes share one row of weights and the sums over it.
    gaps = weights * missing if missing.any() else np.zeros((1, len(weights)))
    known = weights - gaps
    cells[missing] = 0
    with np.errstate(all="ignore"):
        known_weight, gap_sum = row_totals(known), row_totals(gaps * targets)
        mean = (total(weights * targets) - gap_sum) / known_weight
        gap_weight = total(weights) - known_weight
        if_missing = np.where(gap_weight > 0, gap_sum / gap_weight, mean)
        centre = row_totals(known * cells) / known_weight
        across, up = cells - centre[:, None], targets - mean[:, None]
        products = row_totals(known * up * across)
        slope = products / row_totals(known * across * across)
        error = row_totals(known * up * up) - slope * products
        error += row_totals(gaps * (targets - if_missing[:, None]) ** 2)
        intercept = mean - slope * centre
    error = np.where(varies & np.isfinite(error), error, np.inf)
    return _Line(error, slope, intercept, np.broadcast_to(if_missing, slope.shape))
