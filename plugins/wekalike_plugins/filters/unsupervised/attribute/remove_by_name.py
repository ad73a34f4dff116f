"""Dropping attributes by a pattern of their names."""

from typing import Annotated

from wekalike.plugin import Dataset, Filter, FilterModel, Header, Option
from wekalike_plugins.common.options import range_text
from wekalike_plugins.filters._patterns import PATTERN, java_pattern
from wekalike_plugins.filters.unsupervised.attribute.remove import Remove


class RemoveByName(Filter):
    """Drops the attributes whose whole name matches a regular expression. The class stays."""

    pattern: Annotated[str, Option("-E", "The regular expression.", codec=PATTERN)] = "^.*id$"
    invert: Annotated[bool, Option("-V", "Keep only those attributes.")] = False

    def train(self, data: Dataset) -> FilterModel:
        return self._remove(data.header).train(data)

    def train_and_filter(self, data: Dataset) -> tuple[FilterModel, Dataset]:
        fitted, output = self._remove(data.header).fit(data)  # The relation's name tells of it.
        return fitted.model, output

    def _remove(self, header: Header) -> Remove:
        matches = java_pattern(self.pattern).fullmatch
        listed = (
            column
            for column, name in enumerate(header.names)
            if (self.invert if column == header.class_index else matches(name))
        )
        return Remove(invert=self.invert, columns=range_text(listed))
