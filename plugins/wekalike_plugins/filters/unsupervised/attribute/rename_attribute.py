"""Renaming attributes by a pattern."""

from dataclasses import replace
from typing import Annotated

from wekalike.plugin import Dataset, Filter, Option, OptionError
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.options import Columns, InvertColumns
from wekalike_plugins.filters._patterns import PATTERN, WHOLE_TEXT, replaced
from wekalike_plugins.filters._relabelling import Change, Relabelling


class RenameAttribute(Filter):
    """Replaces what a regular expression finds in the names of attributes."""

    pattern: Annotated[str, Option("-find", "The regular expression.", codec=PATTERN)] = WHOLE_TEXT
    replacement: Annotated[
        str,
        Option(
            "-replace",
            "What takes its place; $1 is its first group.",
            shown=lambda scheme: not scheme.remove,
        ),
    ] = "$0"
    remove: Annotated[bool, Option("-remove", "In place of -replace: delete it.")] = False
    everywhere: Annotated[bool, Option("-all", "Replace every match, and not just the first.")] = (
        False
    )
    columns: Columns = "first-last"
    invert: InvertColumns = False

    def __post_init__(self) -> None:
        if self.remove and self.replacement not in ("", "$0"):
            raise OptionError("RenameAttribute takes -replace or -remove, but not both.")
        if self.remove or not self.replacement:
            vars(self).update(remove=True, replacement="")

    def train(self, data: Dataset) -> Relabelling:
        header, changes = data.header, {}
        for column in range_indices(self.columns, header.names, invert=self.invert):
            old = header.attributes[column]
            name = replaced(old.name, self.pattern, self.replacement, everywhere=self.everywhere)
            changes[column] = Change(replace(old, name=name))
        return Relabelling.of(header, changes)
