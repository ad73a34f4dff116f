"""Gaussian process regression."""

import math
from functools import cached_property
from statistics import NormalDist
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Classifier,
    Dataset,
    Floats,
    Header,
    Kernel,
    Model,
    Option,
    Seed,
    SparseCells,
)
from wekalike.plugin.evaluation import Densities, Intervals
from wekalike.plugin.java import java_text, log, total
from wekalike_plugins.classifiers.functions._kernel_regression import (
    HANDLES,
    ClassScale,
    Scaling,
    new_cells,
    prepared_rows,
)
from wekalike_plugins.classifiers.functions._posterior import Posterior, posterior
from wekalike_plugins.classifiers.functions.support_vector.poly_kernel import PolyKernel
from wekalike_plugins.common.preparation import Preparation

_SCALINGS = (
    "Normalize training data",
    "Standardize training data",
    "No normalization/standardization",
)


class GaussianProcessModel(Model):
    """It keeps no matrix of all pairs of rows; its text and its densities work that out again."""

    preparation: Preparation
    scale: ClassScale
    scaling: str  # as the text calls it
    kernel: Kernel
    noise: float
    mean: float  # of the scaled class
    vectors: SparseCells  # the training rows
    roots: Floats  # of their weights
    residuals: Floats  # their scaled classes less the mean, times the roots
    coefficients: Floats

    def posterior(self) -> Posterior:
        return posterior(self.kernel, self.vectors, self.roots, self.noise)

    def distribution(self, data: Dataset) -> Floats:
        cells = new_cells(self.preparation, data)
        estimates = self.posterior().means(cells, self.coefficients) + self.mean
        return self.scale.unscaled(estimates)[:, None]

    def class_densities(self, data: Dataset) -> Densities:
        return _NormalDensities(self, data)

    def describe(self, header: Header) -> str:
        process = self.posterior()
        return (
            f"Gaussian Processes\n\nKernel used:\n  {self.kernel.describe()}\n\n"
            f"All values shown based on: {self.scaling}\n\n"
            f"Average Target Value : {java_text(self.mean)}\n"
            f"Inverted Covariance Matrix:\n{_extremes(process.inverse_extremes())}"
            "Inverted Covariance Matrix * Target-value Vector:\n"
            f"{_extremes(process.inverse_times(self.residuals))} \n"
        )

    def validate(self, header: Header) -> None:
        count, width = self.roots.size, len(self.preparation.output(header).features)
        if not (
            count > 0
            and self.vectors.shape == (count, width)
            and self.roots.shape == self.residuals.shape == (count,)
            and self.coefficients.shape == (self.posterior().size,)
        ):
            raise ValueError("the process does not fit the attributes")


class _NormalDensities:
    def __init__(self, model: GaussianProcessModel, data: Dataset) -> None:
        self._model, self._data = model, data

    def log_density(self, values: Floats) -> Floats:
        means, deviations = self._moments
        with np.errstate(divide="ignore", invalid="ignore"):
            scores = (values - means) / deviations
        return -log(deviations * math.sqrt(2 * math.pi)) - scores * scores / 2

    def intervals(self, level: float) -> Intervals:
        means, deviations = self._moments
        reach = NormalDist().inv_cdf((1 + level) / 2) * deviations
        return Intervals(np.arange(len(means)), means - reach, means + reach)

    @cached_property
    def _moments(self) -> tuple[Floats, Floats]:
        model = self._model
        cells = new_cells(model.preparation, self._data)
        variances = model.posterior().variances(cells)
        deviations = np.sqrt(np.where(variances > 0, variances, model.noise**2))
        return model.distribution(self._data)[:, 0], deviations * model.scale.spread


class GaussianProcesses(Classifier):
    """Predicts a number, and how sure it is, from the kernel's covariance with the training rows.

    Neither the noise nor the kernel is tuned. Missing values are filled in, labels turned into
    indicators, and the attributes and the class scaled. Unless the kernel is linear, memory grows
    with the square of the rows and time with their cube.

    Learnt figures
    --------------
    `fitted.model.mean` is the mean of the scaled class. `fitted.densities(data).intervals(0.95)`
    gives an interval for each row.

    References
    ----------
    MacKay (1998), Introduction to Gaussian Processes.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import GaussianProcesses
    >>> cpu = wekalike.load_dataset("cpu")
    >>> GaussianProcesses(noise=0.05).fit(cpu).densities(cpu).intervals(0.95).highs[:2].round()
    array([451., 408.])
    """

    handles = HANDLES

    noise: Annotated[
        float,
        Option("-L", "The noise's standard deviation, in the scaled class.", min=0, max=1e150),
    ] = 1.0
    scaling: Scaling = 0
    kernel: Annotated[Kernel, Option("-K", "The covariance function.")] = PolyKernel()
    seed: Seed = 1

    def train(self, data: Dataset) -> GaussianProcessModel:
        rows = prepared_rows("GaussianProcesses", data, self.scaling)
        roots, mean = (
            np.sqrt(data.weights),
            total(data.weights * rows.targets) / total(data.weights),
        )
        residuals = roots * (rows.targets - mean)
        process = posterior(self.kernel, rows.cells, roots, self.noise)
        return GaussianProcessModel(
            preparation=rows.preparation,
            scale=rows.scale,
            scaling=_SCALINGS[self.scaling],
            kernel=self.kernel,
            noise=self.noise,
            mean=mean,
            vectors=rows.cells,
            roots=roots,
            residuals=residuals,
            coefficients=process.coefficients(residuals),
        )


def _extremes(values: Floats) -> str:
    lowest, highest = java_text(values.min()), java_text(values.max())
    return f"    Lowest Value = {lowest}\n    Highest Value = {highest}\n"
