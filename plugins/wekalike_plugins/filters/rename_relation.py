"""Renaming a data set."""

from dataclasses import replace
from typing import Annotated, Literal

from wekalike.plugin import Dataset, Filter, FittedFilter, Option
from wekalike_plugins.filters._patterns import PATTERN, WHOLE_TEXT, replaced
from wekalike_plugins.filters.all_filter import Unchanged


class RenameRelation(Filter):
    """Changes the relation's name, such as the long one that a chain of filters leaves."""

    how: Annotated[
        Literal["REPLACE", "PREPEND", "APPEND", "REGEX"],
        Option("-mod-type", "Where the text goes. REGEX puts it in the place of -find."),
    ] = "REPLACE"
    text: Annotated[str, Option("-modify", "The text. With REGEX, $1 is a group.")] = "change me"
    pattern: Annotated[str, Option("-find", "The regular expression.", codec=PATTERN)] = WHOLE_TEXT
    everywhere: Annotated[
        bool, Option("-replace-all", "Replace every match, and not just the first.")
    ] = False

    def train(self, data: Dataset) -> Unchanged:
        return Unchanged()

    def fit(self, data: Dataset) -> tuple[FittedFilter, Dataset]:
        """Unlike other filters, it does not add its own name."""
        fitted, output = super().fit(data)
        output = output.with_relation(self._renamed(data.header.relation))
        return replace(fitted, output=output.header), output

    def _renamed(self, name: str) -> str:
        if self.how == "REGEX":
            return replaced(name, self.pattern, self.text, everywhere=self.everywhere)
        return name * (self.how == "APPEND") + self.text + name * (self.how == "PREPEND")
