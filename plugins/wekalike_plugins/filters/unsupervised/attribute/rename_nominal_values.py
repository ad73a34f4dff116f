"""Renaming labels."""

from typing import Annotated, ClassVar

from wekalike.plugin import Dataset, Filter, Option, OptionError, warn
from wekalike_plugins.common.options import Columns, InvertColumns
from wekalike_plugins.common.text import java_trim
from wekalike_plugins.filters._relabelling import Relabelling, nominal_columns, with_labels


class RenameNominalValues(Filter):
    """Renames labels, those of the class too. Labels that become equal are merged."""

    checked_with: ClassVar = "-R 3,4 -N red:green,flat:low"

    columns: Columns = ""
    invert: InvertColumns = False
    renames: Annotated[str, Option("-N", "The labels, as in old:new,other:new.")] = ""
    ignore_case: Annotated[bool, Option("-I", "Find the old labels in any letter case.")] = False

    def __post_init__(self) -> None:
        self._new_labels()

    def train(self, data: Dataset) -> Relabelling:
        new, changes = self._new_labels(), {}
        for column, attribute in nominal_columns(data.header, self.columns, self.invert).items():
            successors = [new.get(self._key(label), label) for label in attribute.labels]
            changes[column] = with_labels(attribute, dict.fromkeys(successors), successors)
        if new and not changes:
            warn("RenameNominalValues has no nominal attribute to work on. Name one with -R.")
        return Relabelling.of(data.header, changes)

    def _new_labels(self) -> dict[str, str]:
        new = {}
        for item in filter(None, self.renames.split(",")):
            sides = list(map(java_trim, item.split(":")))
            if len(sides) != 2 or not all(sides):
                raise OptionError(f"RenameNominalValues -N has {item!r}, which is not old:new.")
            new[self._key(sides[0])] = sides[1]
        return new

    def _key(self, label: str) -> str:
        return label.lower() if self.ignore_case else label
