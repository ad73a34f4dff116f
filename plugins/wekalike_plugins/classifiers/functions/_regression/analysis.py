"""The table of standard errors and t-statistics."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from wekalike.plugin import DataError, Dataset, Floats, Record
from wekalike.plugin.java import align_left, divide, java_length, nonzero_num, num, total
from wekalike_plugins.classifiers.functions._regression._problem import solve
from wekalike_plugins.classifiers.functions._regression.least_squares import Fit
from wekalike_plugins.common.products import cross_products


class RegressionAnalysis(Record):
    standard_errors: Floats  # of the slopes, then of the intercept
    rows: int
    r_squared: float

    @classmethod
    def of(cls, fit: Fit, data: Dataset) -> Self:
        targets = data.targets
        rows, size = len(targets), len(fit.columns) + 1
        error = fit.squared_error
        offsets = targets - total(targets) / rows
        factors = _variance_factors(data.x.T[fit.columns])
        with np.errstate(invalid="ignore"):
            standard_errors = np.sqrt(factors * divide(error, rows - size))
        r_squared = 1 - divide(error, total(offsets * offsets))
        return cls(standard_errors=standard_errors, rows=rows, r_squared=r_squared)

    def text(
        self,
        names: Sequence[str],
        coefficients: Sequence[float],
        noise: Sequence[float],
        decimals: int,
        finer: int | None = None,
    ) -> str:
        """`coefficients` has the slope of each name, then the intercept, and `noise` likewise.

        With `finer`, all figures but the coefficients have that many decimals.
        """
        fine = decimals if finer is None else finer
        width = 3 + max(map(java_length, ["Variable", *names]))
        lines = [f"{align_left('Variable', width)}  Coefficient     SE of Coef        t-Stat"]
        errors = self.standard_errors.tolist()
        terms = zip([*names, "const"], coefficients, errors, noise, strict=True)
        for name, coefficient, error, negligible in terms:
            cells = [
                nonzero_num(coefficient, decimals, width=12, negligible=negligible),
                nonzero_num(error, fine, width=12, negligible=negligible),
                num(divide(coefficient, error), fine, width=12),
            ]
            lines.append(align_left(name, width) + "   ".join(cells))
        freedom, unexplained = self.rows - len(coefficients), 1 - self.r_squared
        adjusted = f_statistic = np.nan
        if names and freedom:
            adjusted = 1 - unexplained * (self.rows - 1) / freedom
            f_statistic = divide(self.r_squared / len(names), unexplained / freedom)
        lines += [
            f"\nDegrees of freedom = {freedom}",
            f"R^2 value = {num(self.r_squared, fine)}",
            f"Adjusted R^2 = {num(adjusted, 5)}",
            f"F-statistic = {num(f_statistic, fine)}",
        ]
        return "\n\nRegression Analysis:\n\n" + "\n".join(lines)


def _variance_factors(by_column: Floats) -> Floats:
    """The diagonal of the inverse of X'X, where X is these columns and one of ones."""
    size, rows = by_column.shape
    # Centring keeps the digits that large values, such as dates, would cancel.
    means = np.array([total(column) / rows for column in by_column])
    centred = np.ascontiguousarray(by_column.T - means)
    products = cross_products(centred, centred)

    def quadratic_form(vector: Floats) -> float:
        solution = solve(products.copy(), vector)
        if solution is None:
            raise DataError(
                "LinearRegression has no -additional-stats for attributes that depend on each "
                "other. Remove one of them."
            )
        return total(vector * solution)

    return np.array([*map(quadratic_form, np.eye(size)), 1 / rows + quadratic_form(means)])
