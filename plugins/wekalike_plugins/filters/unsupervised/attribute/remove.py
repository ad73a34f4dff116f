"""Dropping attributes by position."""

from typing import Annotated

from wekalike.plugin import RANGE, Dataset, Filter, Option
from wekalike.plugin.options import range_indices
from wekalike_plugins.filters._column_choice import ColumnChoice


class Remove(Filter):
    """Drops a range of attributes, or keeps only that range."""

    invert: Annotated[
        bool,
        Option(
            "-V", "Keep only the range, in its written order. Listing them all changes nothing."
        ),
    ] = False
    columns: Annotated[
        str, Option("-R", "The attributes to drop, as in 1,3-5,last.", codec=RANGE)
    ] = ""

    def train(self, data: Dataset) -> ColumnChoice:
        count = len(data.header.attributes)
        kept = dict.fromkeys(range_indices(self.columns, data.header.names, invert=not self.invert))
        return ColumnChoice.of(range(count) if len(kept) == count else kept)
