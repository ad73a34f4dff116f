"""Naive Bayes over labels and numbers."""

from dataclasses import replace
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    BatchSize,
    Classifier,
    Dataset,
    Debug,
    DecimalPlaces,
    FittedFilter,
    Floats,
    Handles,
    Header,
    Model,
    Option,
    OptionError,
    SkipChecks,
    row_totals,
    total,
    weka_order,
)
from wekalike_plugins.classifiers._features import refuse_huge_values
from wekalike_plugins.classifiers.bayes._estimates import (
    KernelEstimates,
    LabelCounts,
    NormalEstimates,
    NumberEstimates,
)
from wekalike_plugins.classifiers.bayes._layouts import Feature, list_layout, table_layout
from wekalike_plugins.classifiers.bayes._likelihoods import multiply_in
from wekalike_plugins.filters.supervised.attribute.discretize import Discretize

_DEFAULT_PRECISION = 0.01
_FINEST_KERNEL_PRECISION = 1e-6


class NaiveBayesModel(Model):
    class_counts: Floats
    class_total: float
    labels: LabelCounts
    numbers: NumberEstimates
    discretizer: FittedFilter | None
    listed: bool  # whether the text is a list and not a table

    @property
    def priors(self) -> Floats:
        return self.class_counts / self.class_total

    def learn(self, data: Dataset) -> Self:
        """The model after these rows too. They have been through the discretizer, if any."""
        refuse_huge_values("NaiveBayes", data)
        class_counts = self.class_counts.copy()
        np.add.at(class_counts, data.y, data.weights)
        nominal, numeric = _columns_by_kind(data.header)
        return replace(
            self,
            class_counts=class_counts,
            class_total=total(np.concatenate([[self.class_total], data.weights])),
            labels=self.labels.learn(data, nominal),
            numbers=self.numbers.learn(data, numeric),
        )

    def distribution(self, data: Dataset) -> Floats:
        if self.discretizer:
            data = self.discretizer.transform(data)
        products = np.tile(self.priors, (len(data), 1))
        for column, attribute, estimates, place in self._features(data.header):
            table, entries = estimates.likelihoods(place, data.column(column))
            multiply_in(products, table, entries, attribute.weight)
        return products / row_totals(products)[:, None]

    def describe(self, header: Header) -> str:
        layout = list_layout if self.listed else table_layout
        return layout(header.classes, self.priors, self._features(self._inner_header(header)))

    def validate(self, header: Header) -> None:
        header = self._inner_header(header)
        nominal, numeric = _columns_by_kind(header)
        classes = len(header.classes)
        if not (
            self.class_counts.shape == (classes,)
            and self.labels.fits(_label_counts(header, nominal), classes)
            and self.numbers.fits(len(numeric), classes)
        ):
            raise ValueError("the estimates do not fit the attributes")

    def _inner_header(self, header: Header) -> Header:
        return self.discretizer.output if self.discretizer else header

    def _features(self, header: Header) -> list[Feature]:
        kinds = zip(_columns_by_kind(header), (self.labels, self.numbers), strict=True)
        features = [
            Feature(column, header.attributes[column], estimates, place)
            for columns, estimates in kinds
            for place, column in enumerate(columns)
        ]
        return sorted(features, key=lambda feature: feature.column)


class NaiveBayes(Classifier):
    """Naive Bayes: takes the attributes to be independent within each class.

    Labels are counted, starting from one. Numbers follow a normal distribution, a sum of kernels
    (-K) or bins chosen by the class (-D).

    John and Langley (1995), Estimating Continuous Distributions in Bayesian Classifiers.
    """

    handles = (
        Handles.NUMERIC_ATTRIBUTES
        | Handles.NOMINAL_ATTRIBUTES
        | Handles.MISSING_VALUES
        | Handles.NOMINAL_CLASS
        | Handles.WEIGHTS
        | Handles.ATTRIBUTE_WEIGHTS
    )
    min_rows = 0

    debug: Debug = False
    skip_checks: SkipChecks = False
    decimal_places: DecimalPlaces = 2
    batch_size: BatchSize = "100"
    kernel_density: Annotated[
        bool, Option("-K", "Model numbers by a kernel on each value, not by one normal curve.")
    ] = False
    discretize: Annotated[
        bool, Option("-D", "Cut numbers into bins, as the supervised Discretize filter does.")
    ] = False
    list_layout: Annotated[
        bool, Option("-O", "Print the model class by class, which suits many classes.")
    ] = False

    def __post_init__(self) -> None:
        if self.kernel_density and self.discretize:
            raise OptionError(f"{self.display_name()} can use kernels (-K) or bins (-D), not both.")

    def train(self, data: Dataset) -> NaiveBayesModel:
        discretizer = None
        if self.discretize:
            discretizer, data = Discretize().fit(data)
        nominal, numeric = _columns_by_kind(data.header)
        precisions, data = _precisions(data, numeric)
        classes = len(data.header.classes)
        numbers: NumberEstimates
        if self.kernel_density:
            precisions = np.maximum(precisions, _FINEST_KERNEL_PRECISION)
            numbers = KernelEstimates.blank(precisions, classes)
        else:
            numbers = NormalEstimates.blank(precisions, classes)
        return NaiveBayesModel(
            class_counts=np.ones(classes),
            class_total=float(classes),
            labels=LabelCounts.blank(_label_counts(data.header, nominal), classes),
            numbers=numbers,
            discretizer=discretizer,
            listed=self.list_layout,
        ).learn(data)


def _columns_by_kind(header: Header) -> tuple[list[int], list[int]]:
    """The positions of the nominal attributes and of the numeric ones."""
    nominal: list[int] = []
    numeric: list[int] = []
    for column, attribute in zip(header.feature_indices, header.features, strict=True):
        (nominal if attribute.is_nominal else numeric).append(column)
    return nominal, numeric


def _label_counts(header: Header, columns: list[int]) -> list[int]:
    return [len(header.attributes[column].labels) for column in columns]


def _precisions(data: Dataset, columns: list[int]) -> tuple[Floats, Dataset]:
    """Each attribute's mean gap between distinct values, and the rows as sorting leaves them.

    WEKA sums its estimates in that order.
    """
    precisions = np.full(len(columns), _DEFAULT_PRECISION)
    order = np.arange(len(data))
    for place, column in enumerate(columns):
        values = data.column(column)
        order = order[weka_order(values[order])]
        with np.errstate(invalid="ignore", over="ignore"):
            gaps = np.diff(values[order])
        gaps = gaps[gaps > 0]
        if len(gaps):
            precisions[place] = total(gaps) / len(gaps)
    return precisions, data.take(order)
