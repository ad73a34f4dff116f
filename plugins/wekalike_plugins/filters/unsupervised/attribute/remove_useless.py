"""Dropping attributes that cannot tell rows apart, or that tell all of them apart."""

from typing import Annotated, Self

from wekalike.plugin import Dataset, Filter, Option
from wekalike_plugins.common.statistics import distinct_values
from wekalike_plugins.filters._column_choice import ColumnChoice


class ColumnsAtWholeLimit(ColumnChoice):
    """The choice is the same without the fraction of -M, so the options print as WEKA's do."""


class RemoveUseless(Filter):
    """Drops constant attributes, and nominal ones that vary too much. The class always stays.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import RemoveUseless
    >>> ionosphere = wekalike.load_dataset("ionosphere")
    >>> set(ionosphere.header.names) - set(RemoveUseless().fit(ionosphere)[1].header.names)
    {'a02'}
    """

    max_variation: Annotated[
        float,
        Option("-M", "The most distinct labels that an attribute may have per 100 known values."),
    ] = 99.0

    def train(self, data: Dataset) -> ColumnChoice:
        attributes = data.header.attributes
        kept, whole_will_do = [], self.max_variation % 1 > 0
        for column, (values, known) in enumerate(distinct_values(data, range(len(attributes)))):
            if column != data.header.class_index:
                if len(values) < 2:
                    continue
                if attributes[column].is_nominal:
                    variation = len(values) / known * 100
                    if variation > self.max_variation:
                        continue
                    whole_will_do &= variation <= self.max_variation // 1
            kept.append(column)
        return (ColumnsAtWholeLimit if whole_will_do else ColumnChoice).of(kept)

    def as_trained(self, model: ColumnChoice) -> Self:
        if isinstance(model, ColumnsAtWholeLimit):
            return self.replace(max_variation=self.max_variation // 1)
        return self
