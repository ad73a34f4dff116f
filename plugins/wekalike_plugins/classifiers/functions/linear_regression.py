"""Least-squares regression, with a choice of attributes."""

from typing import Annotated, Literal

import numpy as np

from wekalike.plugin import (
    Classifier,
    DataError,
    Dataset,
    Floats,
    Handles,
    Header,
    Ints,
    Model,
    Option,
)
from wekalike.plugin.java import nonzero_num, total
from wekalike.plugin.options import Debug, SkipChecks
from wekalike_plugins.classifiers.functions._regression.analysis import RegressionAnalysis
from wekalike_plugins.classifiers.functions._regression.least_squares import Fit, chosen_fit
from wekalike_plugins.common.decimals import FourDecimalPlaces
from wekalike_plugins.common.features import refuse_huge_values
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.vectors.rows import weighted_sums
from wekalike_plugins.filters.supervised.attribute.nominal_to_binary import NominalToBinary
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

_NO_SELECTION, _GREEDY = 1, 2


class LinearRegressionModel(Model):
    preparation: Preparation
    columns: Ints  # places among the prepared attributes, the class not counted
    slopes: Floats
    intercept: float
    analysis: RegressionAnalysis | None
    brief: bool
    decimal_places: int
    noise: Floats | None = None  # up to these, each slope and then the intercept print as 0

    def distribution(self, data: Dataset) -> Floats:
        slopes, result = np.ascontiguousarray(self.slopes)[None], np.empty((len(data), 1))
        for rows, columns in self.preparation.feature_columns(data, np.inf, self.columns):
            sums = weighted_sums(columns, slopes, np.zeros(1))
            result[rows, 0] = sums[0, : rows.stop - rows.start] + self.intercept
        return result

    def describe(self, header: Header) -> str:
        if self.brief:
            return "Linear Regression: Model built."
        features = self.preparation.output(header).features
        names = [features[column].name for column in self.columns]
        coefficients = [*self.slopes.tolist(), self.intercept]
        noise = [0.0] * len(coefficients) if self.noise is None else self.noise.tolist()
        *slopes, intercept = (
            nonzero_num(value, self.decimal_places, width=12, negligible=negligible)
            for value, negligible in zip(coefficients, noise, strict=True)
        )
        terms = " +\n".join(f"{slope} * {name}" for slope, name in zip(slopes, names, strict=True))
        title = f"\nLinear Regression Model\n\n{header.class_attribute.name} =\n\n"
        table = ""
        if self.analysis:
            table = self.analysis.text(names, coefficients, noise, self.decimal_places)
        return f"{title}{terms} +\n{intercept}{table}"

    def validate(self, header: Header) -> None:
        terms, width = self.slopes.size, len(self.preparation.output(header).features)
        if not (
            self.columns.shape == self.slopes.shape == (terms,)
            and ((self.columns >= 0) & (self.columns < width)).all()
            and (self.noise is None or self.noise.shape == (terms + 1,))
            and (self.analysis is None or self.analysis.standard_errors.shape == (terms + 1,))
        ):
            raise ValueError("the slopes do not fit the attributes")


class LinearRegression(Classifier):
    """Predicts a number as a weighted sum of the attributes that Akaike's criterion keeps.

    Labels become indicators, ordered by their mean class, and missing values are filled in.

    Learnt figures
    --------------
    `fitted.model.slopes` and `fitted.model.intercept` are the equation. `fitted.model.columns` has
    the place of each slope's attribute, once labels have become indicators.

    References
    ----------
    Akaike (1974), A New Look at the Statistical Model Identification.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import LinearRegression
    >>> fitted = LinearRegression().fit(wekalike.load_dataset("cpu"))
    >>> fitted.model.slopes.round(3).tolist()
    [0.049, 0.015, 0.006, 0.63, 1.46]
    """

    handles = Handles.TABULAR | Handles.NUMERIC_CLASS | Handles.DATE_CLASS | Handles.WEIGHTS

    selection: Annotated[
        Literal[0, 1, 2],
        Option("-S", "0 drops the weakest attributes, 1 keeps all, 2 tries dropping each."),
    ] = 0
    keep_collinear: Annotated[
        bool,
        Option(
            "-C", "Keep attributes with a standardised slope over 1.5, even if they add little."
        ),
    ] = False
    ridge: Annotated[float, Option("-R", "Penalty on the squared slopes.", min=0, below=np.inf)] = (
        1e-8
    )
    minimal: Annotated[bool, Option("-minimal", "Do not print the model.")] = False
    additional_stats: Annotated[
        bool, Option("-additional-stats", "Print standard errors, t-statistics, R^2 and F.")
    ] = False
    use_qr: Annotated[
        bool, Option("-use-qr", "Solve by QR decomposition, not by the normal equations.")
    ] = False
    debug: Debug = False
    skip_checks: SkipChecks = False
    decimal_places: FourDecimalPlaces = 4

    def train(self, data: Dataset) -> LinearRegressionModel:
        refuse_huge_values("LinearRegression", data)
        if self.additional_stats and (data.weights != 1).any():
            raise DataError("LinearRegression has -additional-stats only for rows of weight 1.")
        if data.weights.any() and not data.weights.all():
            data = data.take(data.weights > 0)
        if len(data) > 1 and not total(data.weights) > 1:
            raise DataError("LinearRegression needs row weights that total more than 1.")
        preparation, data = Preparation.fit([NominalToBinary(), ReplaceMissingValues()], data)
        fit = Fit(np.empty(0, dtype=np.intp), np.empty(0), float(data.targets[0]), 0.0, None)
        analysis = None
        if len(data) > 1:
            fit = chosen_fit(
                data,
                self.ridge,
                by_qr=self.use_qr,
                keeps_collinear=self.keep_collinear,
                prunes=self.selection != _NO_SELECTION,
                greedy=self.selection == _GREEDY,
            )
            analysis = RegressionAnalysis.of(fit, data) if self.additional_stats else None
        return LinearRegressionModel(
            preparation=preparation,
            columns=fit.columns,
            slopes=fit.slopes,
            intercept=fit.intercept,
            analysis=analysis,
            brief=self.minimal,
            decimal_places=self.decimal_places,
            noise=fit.noise,
        )
