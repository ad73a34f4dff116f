"""Strings as labels."""

from collections.abc import Iterable, Sequence

import numpy as np

from wekalike.plugin import Attribute, Dataset, Filter, FilterModel, Header, Kind
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.options import Columns, InvertColumns
from wekalike_plugins.common.recoding import label_table, look_up, recode, replace_attributes
from wekalike_plugins.filters._new_labels import check_unlabelled_values


class StringLabels(FilterModel):
    output: Header

    def transform(self, data: Dataset) -> Dataset:
        attributes = self.output.attributes
        tables = {
            column: label_table(texts, attributes[column].labels)
            for column, texts in data.pools.items()
            if attributes[column].is_nominal
        }
        labelled = recode(data, self.output, look_up(tables, len(attributes)))
        check_unlabelled_values(data, labelled)
        return labelled

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return outputs


class StringToNominal(Filter):
    """Turns string attributes into nominal ones with a label for each text.

    The labels come from the first batch, in order of appearance. Any other text of a later batch
    becomes missing, but is refused in the class, which is the last attribute if none is chosen.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import NominalToString, StringToNominal
    >>> _, texts = NominalToString(columns="1").fit(wekalike.load_dataset("weather.nominal"))
    >>> StringToNominal(columns="1").fit(texts)[1].header.attributes[0].labels
    ('sunny', 'overcast', 'rainy')
    """

    columns: Columns = "last"
    invert: InvertColumns = False

    def train(self, data: Dataset) -> StringLabels:
        attributes = data.header.attributes
        replacements = {
            column: [_nominal(data, column)]
            for column in range_indices(self.columns, data.header.names, invert=self.invert)
            if attributes[column].kind is Kind.STRING
        }
        return StringLabels(output=replace_attributes(data.header, replacements)[0])


def _nominal(data: Dataset, column: int) -> Attribute:
    texts, cells = data.pools.get(column, ()), data.column(column)
    indices = cells[~np.isnan(cells)].astype(np.intp).tolist()
    labels = dict.fromkeys(texts[index] for index in indices)
    return Attribute.nominal(data.header.names[column], labels)
