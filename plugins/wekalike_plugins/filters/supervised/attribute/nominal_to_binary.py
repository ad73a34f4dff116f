"""Indicators for labels, in the order of a numeric class."""

from collections.abc import Iterable, Sequence

import numpy as np

from wekalike.plugin import (
    Array,
    Attribute,
    Dataset,
    Filter,
    FilterModel,
    Floats,
    Handles,
    Header,
    Ints,
    require_memory,
)
from wekalike.plugin.java import EPSILON, divide, total, weka_order
from wekalike_plugins.common.indicators import (
    AllLabels,
    NominalIndicators,
    indicators_for,
    one_hot,
    places_in_group,
)
from wekalike_plugins.common.options import SpreadWeight
from wekalike_plugins.common.recoding import check_sources, look_up, recode, replace_attributes
from wekalike_plugins.filters.all_filter import Unchanged


class OrderedIndicators(FilterModel):
    output: Header
    sources: Ints
    ordered_columns: Ints
    ranks: tuple[Floats, ...]  # for each of those columns, every label's place in the order

    def transform(self, data: Dataset) -> Dataset:
        tables = dict(zip(self.ordered_columns.tolist(), self.ranks, strict=True))
        to_ranks = look_up(tables, len(data.header.attributes))
        copied = ~np.isin(self.sources, self.ordered_columns)
        places = places_in_group(self.sources)

        def convert(values: Floats, columns: Array) -> Floats:
            reached = to_ranks(values, self.sources[columns]) > places[columns]
            return np.where(copied[columns] | np.isnan(values), values, reached)

        return recode(data, self.output, convert, self.sources)

    def validate(self, header: Header) -> None:
        check_sources(self.sources, self.output, header)
        if not all(header.attributes[column].is_nominal for column in self.ordered_columns):
            raise ValueError("the ordered columns are not nominal")
        super().validate(header)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return [int(self.sources[output]) for output in outputs]


class NominalToBinary(Filter):
    """Replaces each nominal attribute by 0/1 attributes, ordered by the class if that is numeric.

    With a nominal class there is one indicator per label. With a numeric class the labels are
    sorted by their mean class, and each but the first gets an indicator for "this label or a
    later one" (Breiman, Friedman, Olshen and Stone, Classification and Regression Trees, 1984).

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import SupervisedNominalToBinary
    >>> fitted, coded = SupervisedNominalToBinary().fit(wekalike.load_dataset("weather.nominal"))
    >>> coded.header.names[:2]
    ('outlook=sunny', 'outlook=overcast')
    """

    handles = Filter.handles & ~Handles.ONE_LABEL_CLASS
    supervised = True

    nominal: NominalIndicators = False
    all_labels: AllLabels = False
    spread_weight: SpreadWeight = False

    def train(self, data: Dataset) -> FilterModel:
        header = data.header
        if header.class_attribute.is_nominal:
            return one_hot(
                header,
                header.feature_indices,
                nominal=self.nominal,
                all_labels=self.all_labels,
                spread_weight=self.spread_weight,
            )
        columns = [column for column, each in enumerate(header.attributes) if each.is_nominal]
        all_binary = all(len(header.attributes[column].labels) <= 2 for column in columns)
        if not columns or (all_binary and self.nominal and not self.all_labels):
            return Unchanged()
        labelled = data.labelled()
        orders = {column: _labels_by_mean_class(labelled, column) for column in columns}
        output, sources = replace_attributes(
            header,
            {
                column: self._indicators(header.attributes[column], orders[column])
                for column in columns
            },
        )
        return OrderedIndicators(
            output=output,
            sources=sources,
            ordered_columns=np.array(columns, dtype=np.intp),
            ranks=tuple(np.argsort(order).astype(np.float64) for order in orders.values()),
        )

    def _indicators(self, source: Attribute, order: Ints) -> list[Attribute]:
        labels = [source.labels[label] for label in order]
        require_memory(
            len(labels) * len(",".join(labels)), f"Naming the indicators of {source.name!r}"
        )
        tails = [",".join(labels[start:]) for start in range(1, len(labels))]
        return indicators_for(source, tails, nominal=self.nominal, spread_weight=self.spread_weight)


def _labels_by_mean_class(data: Dataset, column: int) -> Ints:
    values = data.column(column)
    known = ~np.isnan(values)
    labels, weights = values[known].astype(np.intp), data.weights[known]
    count = len(data.header.attributes[column].labels)
    label_weights = np.bincount(labels, weights, count)
    with np.errstate(all="ignore"):
        sums = np.bincount(labels, weights * data.targets[known], count)
        overall = divide(total(sums), total(label_weights))
        return weka_order(np.where(label_weights > EPSILON, sums / label_weights, overall))
