"""What RotationForest makes of one group of attributes.

A group's rows are cells under its own header, with the class last.
"""

from dataclasses import replace

import numpy as np

from wekalike.plugin import (
    Attribute,
    DataError,
    Dataset,
    Filter,
    FittedFilter,
    Floats,
    Header,
    Ints,
    Record,
)
from wekalike.plugin.java import total
from wekalike_plugins.common.eigenvectors import covariances
from wekalike_plugins.common.inputs.columns import WHOLE_CELL, input_columns, input_names
from wekalike_plugins.common.products import product
from wekalike_plugins.common.totals import means_and_variances
from wekalike_plugins.filters.unsupervised.attribute.principal_components import PrincipalComponents


class FilterProjection(Record):
    filter: FittedFilter

    def apply(self, cells: Floats) -> Floats:
        projected = self.filter.transform(Dataset(self.filter.header, cells))
        if len(projected) != len(cells):
            raise DataError("RotationForest -F needs a filter that keeps every row.")
        return projected.x


class ComponentProjection(Record):
    """PrincipalComponents as a few arrays. Its chain of filters costs far more than its sums."""

    fills: Floats  # by attribute
    sources: Ints  # by input column: its attribute
    labels: Ints  # by input column: the label that it indicates, if any
    means: Floats
    spreads: Floats
    vectors: Floats

    def apply(self, cells: Floats) -> Floats:
        if self.vectors.shape[:1] != self.sources.shape:
            raise ValueError("the components do not fit their columns")
        inputs = _inputs(cells, self.fills, self.sources, self.labels)
        return product((inputs - self.means) / self.spreads, self.vectors)


Projection = FilterProjection | ComponentProjection


def fit_projection(
    scheme: Filter, header: Header, cells: Floats
) -> tuple[Projection, list[Attribute]]:
    """The projection and the attributes that it makes."""
    if type(scheme) is not PrincipalComponents:
        fitted = scheme.fit_without_output(Dataset(header, cells))
        return FilterProjection(filter=fitted), list(fitted.output.features)
    fills = np.array([_fill(each, cells[:, at]) for at, each in enumerate(header.features)])
    columns = input_columns(header, True)
    inputs = _inputs(cells, fills, columns.attributes, columns.labels)
    kept = np.flatnonzero((inputs != inputs[:1]).any(axis=0))
    if not len(kept):
        raise DataError("RotationForest needs attributes that are not constant.")
    inputs, names = inputs.take(kept, axis=1), input_names(header, True)
    means, variances = means_and_variances(inputs, np.ones(len(inputs)))
    spreads = np.where((variances > 0) & (not scheme.center_only), np.sqrt(variances), 1)
    matrix = covariances((inputs - means) / spreads)
    _, vectors, names = scheme.components(matrix, tuple(names[column] for column in kept))
    projection = ComponentProjection(
        fills=fills,
        sources=columns.attributes[kept],
        labels=columns.labels[kept],
        means=means,
        spreads=spreads,
        vectors=vectors,
    )
    return projection, list(map(Attribute, names))


def group_header(header: Header, group: tuple[int, ...]) -> Header:
    """A group may hold an attribute twice, so each gets its place added to its name."""
    attributes = [
        replace(header.attributes[column], name=f"{header.names[column]}_{place}")
        for place, column in enumerate(group)
    ]
    return Header(header.relation, (*attributes, header.class_attribute), len(group))


def _fill(attribute: Attribute, cells: Floats) -> float:
    """The mode or the mean. A constant stays one, whatever the rounding of its sum."""
    known = cells[cells == cells]
    if not len(known):
        return 0
    if attribute.is_nominal:
        return float(np.bincount(known.astype(np.intp)).argmax())
    return float(known[0] + total(known - known[0]) / len(known))


def _inputs(cells: Floats, fills: Floats, sources: Ints, labels: Ints) -> Floats:
    inputs = cells.take(sources, axis=1)
    inputs = np.where(np.isnan(inputs), fills[sources], inputs)
    return np.where(labels == WHOLE_CELL, inputs, inputs == labels)
