"""Numbers as labels."""

import numpy as np

from wekalike.plugin import (
    Array,
    Attribute,
    Dataset,
    Filter,
    FilterModel,
    Floats,
    Header,
    Kind,
    value_text,
)
from wekalike_plugins.filters._bins import numeric_columns
from wekalike_plugins.filters._options import Columns, InvertColumns
from wekalike_plugins.filters._recoding import recode, replace_attributes
from wekalike_plugins.filters._statistics import distinct_values


class NumberLabels(FilterModel):
    output: Header

    def transform(self, data: Dataset) -> Dataset:
        sources = data.header.attributes
        indices = {
            column: {label: index for index, label in enumerate(attribute.labels)}
            for column, attribute in enumerate(self.output.attributes)
            if attribute.kind is not sources[column].kind
        }
        converted = np.isin(np.arange(len(sources)), list(indices))

        def convert(values: Floats, columns: Array) -> Floats:
            places = converted[columns] & ~np.isnan(values)
            # Only distinct pairs of column and value are formatted. Bits keep -0 apart from 0.
            bits, value_codes = np.unique(values[places].view(np.int64), return_inverse=True)
            own_columns = np.broadcast_to(columns, values.shape)[places]
            pairs, pair_codes = np.unique(
                own_columns * len(bits) + value_codes, return_inverse=True
            )
            pair_columns, pair_values = np.divmod(pairs, len(bits))
            numbers = bits.view(np.float64)[pair_values]
            labels = [
                indices[column].get(value_text(sources[column], number), np.nan)
                for column, number in zip(pair_columns.tolist(), numbers.tolist(), strict=True)
            ]
            result = values.copy()
            result[places] = np.array(labels)[pair_codes]
            return result

        return recode(data, self.output, convert)


class NumericToNominal(Filter):
    """Turns numeric attributes, the class too, into nominal ones with a label for each value.

    The labels come from the first batch, at six decimals. Other values become missing.
    """

    columns: Columns = "first-last"
    invert: InvertColumns = False

    def train(self, data: Dataset) -> NumberLabels:
        columns = numeric_columns(data.header, self.columns, self.invert)
        replacements = {
            column: [_nominal(data.header.attributes[column], values)]
            for column, (values, _) in zip(columns, distinct_values(data, columns), strict=True)
        }
        return NumberLabels(output=replace_attributes(data.header, replacements)[0])


def _nominal(source: Attribute, values: Floats) -> Attribute:
    labels = [value_text(source, value) for value in values.tolist()]
    merged = labels if source.kind is Kind.DATE else dict.fromkeys(labels)
    return Attribute.nominal(source.name, merged, source.weight)
