"""Ridge fits of one class on changing sets of columns, and the ways to choose among them."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import DataError, Dataset, Floats, Ints, require_memory
from wekalike.plugin.java import divide, total
from wekalike_plugins.classifiers.functions._regression._equations import (
    cross_products,
    predictions,
    solve,
)
from wekalike_plugins.common.features import is_far_from_zero, varies
from wekalike_plugins.common.totals import means_and_variances

_COLLINEAR_STRENGTH = 1.5
# With so many rows for each coefficient, an error that grows so much is no sign of overfitting.
_NEEDED_IF = ((5, 4), (2, 1e6))
_NOISE_SHARE = 1e-7  # The default ridge alone moves a coefficient by about a tenth of this.


class Fit(NamedTuple):
    columns: Ints
    slopes: Floats
    intercept: float


class LeastSquares:
    """Works on rows that are all numbers, with none missing."""

    def __init__(self, data: Dataset, ridge: float, by_qr: bool) -> None:
        rows, width = len(data), len(data.columns)
        require_memory(8 * width * (3 * rows + 2 * width), f"Regression on {width:,} attributes")
        cells = np.column_stack([data.x, data.targets])
        means, variances = means_and_variances(cells, data.weights)
        if not np.isfinite(variances).all():
            raise DataError("LinearRegression cannot square numbers this large. Scale them down.")
        self.by_column = np.ascontiguousarray(cells.T)  # The class is last, here and below.
        self._weights, self._means = data.weights, means
        self._deviations = deviations = np.sqrt(variances)
        self._varies = varies(means, deviations)
        cells[:, :-1] -= means[:-1]
        cells[:, :-1] /= np.where(self._varies, deviations, 1)[:-1]
        if self._varies[-1] and (self._varies & is_far_from_zero(means, deviations)).any():
            cells[:, -1] -= means[-1]  # Otherwise it multiplies what rounding leaves of the means.
        cells *= np.sqrt(data.weights)[:, None]
        self._ridge, self._by_qr = ridge, by_qr
        # Either way, one small matrix stands for the rows in every later fit.
        self._summary = _qr_triangle(cells) if by_qr else cross_products(cells)

    def full_fit(self) -> Fit:
        """On all columns that vary."""
        return self._fit(np.flatnonzero(self._varies[:-1]))

    def squared_error(self, fit: Fit) -> float:
        residuals = predictions(self.by_column, *fit) - self.by_column[-1]
        return total(residuals * residuals * self._weights)

    def noise(self, fit: Fit) -> Floats:
        """For each slope and then the intercept, the size up to which it stands for 0."""
        spread = self._deviations[-1]
        offsets = total(np.abs(fit.slopes * self._means[fit.columns]))
        sizes: Floats = np.append(spread / self._deviations[fit.columns], spread + offsets)
        return _NOISE_SHARE * sizes

    def without_collinear(self, full: Fit) -> Fit:
        """Drop the columns with very steep slopes, unless the fit turns out to need them."""
        fit = full
        while (strengths := self._strengths(fit)).max(initial=0) > _COLLINEAR_STRENGTH:
            fit = self._without(fit, int(strengths.argmax()))
        if fit is full or not self._varies[-1]:
            return fit
        rows_each = len(self._weights) / (len(full.columns) + 1)
        growth = divide(self.squared_error(fit), self.squared_error(full))
        is_needed = any(rows_each >= rows and growth > factor for rows, factor in _NEEDED_IF)
        return full if is_needed else fit

    def pruned(self, fit: Fit, greedy: bool) -> Fit:
        """Drop columns while Akaike's criterion improves: the weakest, or whichever helps most."""
        full_error = self.squared_error(fit)
        rows, full_size = self.by_column.shape[1], len(fit.columns) + 1
        best_score = float(rows + full_size)
        while len(fit.columns):
            places = range(len(fit.columns)) if greedy else [int(self._strengths(fit).argmin())]
            best = fit
            for place in places:
                rival = self._without(fit, place)
                ratio = divide(self.squared_error(rival), full_error)
                score = ratio * (rows - full_size) + 2 * (len(rival.columns) + 1)
                if score < best_score:
                    best, best_score = rival, score
            if best is fit:
                break
            fit = best
        return fit

    def _strengths(self, fit: Fit) -> Floats:
        """The slopes in standard deviations, without their signs."""
        with np.errstate(divide="ignore", invalid="ignore"):
            strengths = np.abs(fit.slopes * self._deviations[fit.columns] / self._deviations[-1])
        return np.where(np.isnan(strengths), 0, strengths)

    def _without(self, fit: Fit, place: int) -> Fit:
        return self._fit(np.delete(fit.columns, place))

    def _fit(self, columns: Ints) -> Fit:
        standardised = self._solve_by_qr(columns) if self._by_qr else self._solve(columns)
        if standardised is None:
            raise DataError(
                "LinearRegression cannot tell some attributes apart, since they depend on each "
                "other. Raise the ridge (-R)."
            )
        slopes = standardised / self._deviations[columns]
        intercept = total(np.concatenate([self._means[-1:], -slopes * self._means[columns]]))
        return Fit(columns, slopes, intercept)

    def _solve(self, columns: Ints) -> Floats | None:
        system = self._summary.take(columns, axis=0).take(columns, axis=1)
        system.reshape(-1)[:: len(columns) + 1] += self._ridge
        return solve(system, self._summary[columns, -1])

    def _solve_by_qr(self, columns: Ints) -> Floats | None:
        size = len(columns)
        penalty = np.sqrt(self._ridge) * np.eye(size, size + 1)
        triangle = _qr_triangle(np.vstack([self._summary[:, [*columns, -1]], penalty]))
        if not triangle.diagonal()[:size].all():
            return None
        return np.asarray(np.linalg.solve(triangle[:size, :size], triangle[:size, size]))


def _qr_triangle(matrix: Floats) -> Floats:
    return np.asarray(np.linalg.qr(matrix, mode="r"))
