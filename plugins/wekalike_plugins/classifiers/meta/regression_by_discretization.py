"""Predicting a number with a classifier."""

from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Attribute,
    Base,
    DataError,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Ints,
    Job,
    Model,
    Option,
    OptionError,
    default_scheme,
)
from wekalike.plugin.ensembles import check_members, combined_inputs
from wekalike.plugin.java import row_totals
from wekalike_plugins.classifiers.meta._base_checks import require_base_class, with_class_kind
from wekalike_plugins.classifiers.meta._decomposing import Assemble, Decomposing, under_own_class
from wekalike_plugins.classifiers.meta._histogram import Histogram, HistogramDensities
from wekalike_plugins.classifiers.rules.zero_r import ConstantModel
from wekalike_plugins.common.features import LARGEST_VALUE
from wekalike_plugins.filters.unsupervised.attribute.discretize import Discretize

_TITLE = "Regression by discretization\n\n"
_ESTIMATOR = "weka.estimators.UnivariateEqualFrequencyHistogramEstimator"


class BinnedClassModel(Model):
    member: Fitted
    histogram: Histogram
    predicts_median: bool

    def distribution(self, data: Dataset) -> Floats:
        if self.predicts_median:
            return self.class_densities(data).medians()[:, None]
        chances = self._chances(data) * (self.histogram.sizes > 0)
        with np.errstate(invalid="ignore"):
            return (row_totals(chances * self.histogram.means) / row_totals(chances))[:, None]

    def class_densities(self, data: Dataset) -> HistogramDensities:
        return HistogramDensities(self.histogram, lambda: self._chances(data))

    def describe(self, header: Header) -> str:
        return (
            f"{_TITLE}Class attribute discretized into {self.member.header.outputs} values\n\n"
            f"Classifier spec: {self.member.trained_scheme.spec()}\n{self.member}"
        )

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, [self.member])

    def validate(self, header: Header) -> None:
        check_members([self.member], under_own_class(Dataset.empty(header), self.member).header)
        if not self.histogram.fits(len(self.member.header.classes)):
            raise ValueError("the histogram does not fit the bins")

    def _chances(self, data: Dataset) -> Floats:
        return self.member.distribution(under_own_class(data, self.member))


class RegressionByDiscretization(Decomposing):
    """Cuts a numeric class into bins, and trains a classifier to predict the bin.

    The prediction is the mean class of each bin, weighted by that bin's probability. The
    probabilities also give a density, for `-k` and the coverage of intervals.

    Learnt figures
    --------------
    `fitted.model.member` is the classifier, and `fitted.model.histogram.means` has the mean class
    of each bin.

    References
    ----------
    Frank and Bouckaert (2009), Conditional Density Estimation with Class Probability Estimators.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import RegressionByDiscretization
    >>> fitted = RegressionByDiscretization(bins=2).fit(wekalike.load_dataset("cpu"))
    >>> fitted.model.histogram.means.round().tolist()
    [89.0, 961.0]
    """

    min_rows = 2

    bins: Annotated[int, Option("-B", "The number of bins.", min=1)] = 10
    drop_empty_bins: Annotated[bool, Option("-E", "Remove the bins that have no rows.")] = False
    equal_frequency: Annotated[bool, Option("-F", "Make bins of equal frequency.")] = False
    median: Annotated[bool, Option("-A", "Predict the density's median, not the mean.")] = False
    estimator: Annotated[str, Option("-K", "The kind of density. Only the default is built.")] = (
        _ESTIMATOR
    )
    base: Base = default_scheme("weka.classifiers.trees.J48")

    def __post_init__(self) -> None:
        require_base_class(self, Handles.NOMINAL_CLASS)
        if not f".{_ESTIMATOR}".endswith("." + self.estimator.strip(". ")):
            raise OptionError(f"RegressionByDiscretization -K takes only {_ESTIMATOR}.")
        object.__setattr__(self, "estimator", _ESTIMATOR)

    def capabilities(self) -> Handles:
        handles = self.base.capabilities() & ~Handles.WEIGHTS
        return with_class_kind(handles, Handles.NUMERIC_CLASS | Handles.DATE_CLASS)

    def as_trained(self, model: Model) -> Self:
        if isinstance(model, BinnedClassModel):
            return self.replace(base=model.member.trained_scheme)
        return self

    def plan(self, data: Dataset) -> tuple[Assemble, list[Job]]:
        targets = data.targets
        if (np.abs(targets) > LARGEST_VALUE).any():
            raise DataError(
                "RegressionByDiscretization cannot bin an infinite or huge class value."
            )
        if (targets == targets[0]).all():
            preface = f"{_TITLE}The class is constant, so no classifier was trained.\n\n"
            return lambda _: ConstantModel(prediction=targets[:1].copy(), preface=preface), []
        column = data.select([data.header.class_position])
        _, binned = self._discretize(self.equal_frequency).fit(column)
        labels, bins = binned.header.classes, binned.y
        if self.drop_empty_bins:
            kept, bins = np.unique(bins, return_inverse=True)
            labels = tuple(labels[each] for each in kept.tolist())
        histogram = self._histogram(column, bins, len(labels))
        attribute = Attribute.nominal(data.header.class_attribute.name, labels)
        job = Job(self.base, data.with_targets(bins.astype(np.float64), attribute))
        return lambda members: BinnedClassModel(
            member=members[0], histogram=histogram, predicts_median=self.median
        ), [job]

    def _discretize(self, equal_frequency: bool) -> Discretize:
        return Discretize(bins=self.bins, equal_frequency=equal_frequency, include_class=True)

    def _histogram(self, column: Dataset, bins: Ints, count: int) -> Histogram:
        targets, cuts = column.targets, self._discretize(True).train(column).cuts
        borders = np.unique([targets.min(), *cuts, targets.max()])
        means = np.bincount(bins, targets, count) / np.maximum(np.bincount(bins, None, count), 1)
        return Histogram(borders=borders, targets=targets, bins=bins, means=means)
