"""Filling in missing values with constants."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import (
    RANGE,
    Array,
    Attribute,
    Dataset,
    Filter,
    FilterModel,
    Floats,
    Header,
    Kind,
    Option,
    OptionError,
)
from wekalike.plugin.files import DEFAULT_DATE_PATTERN, date_pattern
from wekalike.plugin.java import parse_double
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.options import IncludeClass, treated
from wekalike_plugins.common.recoding import recode
from wekalike_plugins.filters._cell_map import marked
from wekalike_plugins.filters._relabelling import Relabelling, with_labels


class ConstantFill(FilterModel):
    relabelling: Relabelling
    fills: Floats  # by column; NaN where values stay missing, and for the strings
    string_columns: tuple[int, ...]
    text: str

    def transform(self, data: Dataset) -> Dataset:
        data = self.relabelling.transform(data)
        fills, pools = self.fills.copy(), {}
        for column in self.string_columns:
            pools[column] = (*data.pools.get(column, ()), self.text)
            fills[column] = len(pools[column]) - 1

        def convert(values: Floats, columns: Array) -> Floats:
            return np.where(np.isnan(values), fills[columns], values)

        return recode(data, data.header, convert, pools=pools)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return outputs


class ReplaceMissingWithUserConstant(Filter):
    """Fills in missing values with a number, a label and a date of your choice.

    A nominal attribute that lacks the label gets it as its first.
    """

    checked_with: ClassVar = "-N unknown -D 2001-02-03T04:05:06"

    columns: Annotated[
        str, Option("-A", "The attributes to fill in, as in 1,3-5,last.", codec=RANGE)
    ] = "first-last"
    text: Annotated[str, Option("-N", "For labels and strings; by default, the text of -R.")] = ""
    number: Annotated[str, Option("-R", "For numbers.")] = "0"
    date: Annotated[str, Option("-D", "For dates, in the format of -F.")] = ""
    date_format: Annotated[str, Option("-F", "The format of -D.")] = DEFAULT_DATE_PATTERN
    include_class: IncludeClass = False

    def train(self, data: Dataset) -> ConstantFill:
        header, text = data.header, self.text or self.number
        chosen = marked(header, range_indices(self.columns, header.names))
        fills, changes, strings = np.full(len(chosen), np.nan), {}, []
        for column in np.flatnonzero(chosen & treated(header, self.include_class)).tolist():
            attribute = header.attributes[column]
            if attribute.is_numeric:
                fills[column] = self._value_for(attribute)
            elif attribute.kind is Kind.STRING:
                strings.append(column)
            elif text in attribute.labels:
                fills[column] = attribute.labels.index(text)
            elif attribute.is_nominal:
                fills[column], changes[column] = (
                    0,
                    with_labels(attribute, (text, *attribute.labels)),
                )
        return ConstantFill(
            relabelling=Relabelling.of(header, changes),
            fills=fills,
            string_columns=tuple(strings),
            text=text,
        )

    def _value_for(self, attribute: Attribute) -> float:
        if attribute.kind is Kind.NUMERIC:
            if (number := parse_double(self.number)) is None:
                raise OptionError(f"-R {self.number} is no number, which {attribute.name!r} needs.")
            return number
        if not self.date:
            raise OptionError(
                f"Give a date for {attribute.name!r} with -D, or leave that attribute out of -A."
            )
        return date_pattern(self.date_format).parse(self.date)
