"""Labels as strings."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from wekalike.plugin import RANGE, Attribute, Dataset, Filter, FilterModel, Header, Kind, Option
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.recoding import copy_values, recode, replace_attributes


class LabelStrings(FilterModel):
    output: Header

    def transform(self, data: Dataset) -> Dataset:
        pools = {
            column: source.labels
            for column, source in enumerate(data.header.attributes)
            if source.is_nominal and self.output.attributes[column].is_pooled
        }
        return recode(data, self.output, copy_values, pools=pools)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return outputs

    def columns_read_as_text(self, header: Header) -> Iterable[int]:
        features = header.feature_indices
        return [at for at in features if header.attributes[at] != self.output.attributes[at]]


class NominalToString(Filter):
    """Turns nominal attributes into string ones, as StringToWordVector needs them."""

    columns: Annotated[
        str, Option("-C", "The attributes to convert, as in 1,3-5,last.", codec=RANGE)
    ] = "last"

    def train(self, data: Dataset) -> LabelStrings:
        attributes = data.header.attributes
        replacements = {
            column: [Attribute(attributes[column].name, Kind.STRING)]
            for column in range_indices(self.columns, data.header.names)
            if attributes[column].is_nominal
        }
        return LabelStrings(output=replace_attributes(data.header, replacements)[0])
