"""Naive Bayes over labels and numbers."""

from dataclasses import replace
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Bools,
    Classifier,
    Dataset,
    FittedFilter,
    Floats,
    Handles,
    Header,
    Ints,
    Model,
    Option,
    OptionError,
)
from wekalike.plugin.java import exp, log, row_totals, total
from wekalike.plugin.options import BatchSize, Debug, DecimalPlaces, SkipChecks
from wekalike_plugins.classifiers.bayes._columns import (
    column_batches,
    grids,
    is_large_and_sparse,
    listed_by_column,
)
from wekalike_plugins.classifiers.bayes._estimates import (
    Estimates,
    KernelEstimates,
    LabelCounts,
    NormalEstimates,
    NumberEstimates,
)
from wekalike_plugins.classifiers.bayes._layouts import Feature, list_layout, table_layout
from wekalike_plugins.classifiers.bayes._likelihoods import multiply_in
from wekalike_plugins.common.empty_classes import without_empty_winners
from wekalike_plugins.common.features import refuse_huge_values
from wekalike_plugins.filters.supervised.attribute.discretize import Discretize

_FINEST_KERNEL_PRECISION = 1e-6


class NaiveBayesModel(Model):
    class_counts: Floats
    class_total: float
    labels: LabelCounts
    numbers: NumberEstimates
    discretizer: FittedFilter | None
    listed: bool  # whether the text is a list and not a table
    sparse: bool = False  # whether a prediction visits only the cells that a row lists
    pools: bool = False  # whether a class with rows but no values takes the density of all rows
    early_rows: Dataset | None = None  # the start of a stream, while it is too short to set grids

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
        probabilities = self._from_listed_cells if self.sparse else self._from_all_cells
        return without_empty_winners(
            probabilities, data, np.flatnonzero(self.class_counts == 1).tolist()
        )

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
            and (self.early_rows is None or not self.early_rows.header.difference_from(header))
        ):
            raise ValueError("the estimates do not fit the attributes")

    def _from_all_cells(self, data: Dataset, allowed: Bools) -> Floats:
        products = np.tile(self.priors * allowed, (len(data), 1))
        features = self._features(data.header)
        for batch, values in column_batches(data, data.header.feature_indices):
            multiply_in(products, *self._factor_table(features[batch.start : batch.stop], values))
        return products / row_totals(products)[:, None]

    def _factor_table(self, features: list[Feature], values: Floats) -> tuple[Floats, Ints]:
        """The factors of the steps that occur, and for each feature and row the entry to take."""
        table = np.empty((0, len(self.class_counts)))
        entries = np.empty(values.shape, dtype=np.intp)
        for estimates in self.labels, self.numbers:
            own = [index for index, each in enumerate(features) if each.estimates is estimates]
            if not own:
                continue
            _, attributes, _, places = zip(*(features[index] for index in own), strict=True)
            is_all = len(own) == len(features)
            found = estimates.distinct_steps(np.array(places), values if is_all else values[own])
            powers = np.array([each.weight for each in attributes], dtype=np.float64)
            factors = estimates.factors(
                found.places, found.steps, powers[found.places - places[0]], self._pooled_classes()
            )
            if is_all:
                return factors, found.entries
            entries[own] = np.where(found.entries < 0, -1, found.entries + len(table))
            table = np.concatenate([table, factors])
        return table, entries

    def _from_listed_cells(self, data: Dataset, allowed: Bools) -> Floats:
        """Start from the score of a row of zeros, and put right the cells that are listed."""
        scores = np.tile(log(self.priors * allowed), (len(data), 1))
        for columns, estimates in self._kinds(data.header):
            powers = np.array([data.header.attributes[column].weight for column in columns], float)
            at_zero = self._log_factors(
                estimates, np.arange(len(columns)), np.zeros(len(columns)), powers
            )
            scores += row_totals(at_zero.T)
            listed = listed_by_column(data, columns)
            places, known = listed.entry_rows(), ~np.isnan(listed.values)
            changes = -at_zero[places]
            changes[known] += self._log_factors(
                estimates, places[known], listed.values[known], powers
            )
            np.add.at(scores, listed.columns, changes)
        products = exp(scores - scores.max(axis=1, keepdims=True))
        return products / row_totals(products)[:, None]

    def _log_factors(
        self, estimates: Estimates, places: Ints, values: Floats, powers: Floats
    ) -> Floats:
        steps = estimates.steps(places, values)
        return log(estimates.factors(places, steps, powers[places], self._pooled_classes()))

    def _pooled_classes(self) -> Bools:
        return (self.class_counts > 1) & self.pools

    def _kinds(self, header: Header) -> list[tuple[list[int], Estimates]]:
        nominal, numeric = _columns_by_kind(header)
        return [(nominal, self.labels), (numeric, self.numbers)]

    def _inner_header(self, header: Header) -> Header:
        return self.discretizer.output if self.discretizer else header

    def _features(self, header: Header) -> list[Feature]:
        features = [
            Feature(column, header.attributes[column], estimates, place)
            for columns, estimates in self._kinds(header)
            for place, column in enumerate(columns)
        ]
        return sorted(features, key=lambda feature: feature.column)


class NaiveBayes(Classifier):
    """Naive Bayes: takes the attributes to be independent within each class.

    Labels are counted, starting from one. Numbers follow a normal distribution, a sum of kernels
    (-K) or bins chosen by the class (-D).

    Learnt figures
    --------------
    `fitted.model.priors` has the probability of each class. `fitted.model.labels.counts` has a row
    per label and `fitted.model.numbers.deviations` one per numeric attribute, each with a column
    per class. Without kernels, there is `fitted.model.numbers.means` too.

    References
    ----------
    John and Langley (1995), Estimating Continuous Distributions in Bayesian Classifiers.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import NaiveBayes
    >>> fitted = NaiveBayes().fit(wekalike.load_dataset("iris"))
    >>> fitted.model.numbers.means[0].round(1).tolist()
    [5.0, 5.9, 6.6]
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
        finest = _FINEST_KERNEL_PRECISION if self.kernel_density else 0
        precisions, origins, data = grids(data, numeric, finest)
        classes = len(data.header.classes)
        kind = KernelEstimates if self.kernel_density else NormalEstimates
        return NaiveBayesModel(
            class_counts=np.ones(classes),
            class_total=float(classes),
            labels=LabelCounts.blank(_label_counts(data.header, nominal), classes),
            numbers=kind.blank(precisions, origins if origins.any() else None, classes),
            discretizer=discretizer,
            listed=self.list_layout,
            pools=True,
            sparse=is_large_and_sparse(data),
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
