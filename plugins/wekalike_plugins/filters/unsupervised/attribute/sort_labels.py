"""Sorting labels."""

from typing import Annotated, Literal

from wekalike.plugin import Dataset, Filter, Option
from wekalike.plugin.java import utf16
from wekalike_plugins.common.options import Columns, InvertColumns
from wekalike_plugins.filters._relabelling import Relabelling, nominal_columns, with_labels


class SortLabels(Filter):
    """Sorts the labels of nominal attributes, those of the class too."""

    columns: Columns = "first-last"
    invert: InvertColumns = False
    order: Annotated[
        Literal["CASE", "NON-CASE"],
        Option("-S", "CASE puts capitals first, and NON-CASE ignores the letter case."),
    ] = "CASE"

    def train(self, data: Dataset) -> Relabelling:
        changes = {
            column: with_labels(attribute, sorted(attribute.labels, key=self._key))
            for column, attribute in nominal_columns(data.header, self.columns, self.invert).items()
        }
        return Relabelling.of(data.header, changes, dense=True)

    def _key(self, label: str) -> bytes:
        return utf16(label if self.order == "CASE" else label.lower())
