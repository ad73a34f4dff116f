"""Merging a range of labels."""

from typing import Annotated, ClassVar

from wekalike.plugin import RANGE, Dataset, Filter, Option, OptionError
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.options import IncludeClass
from wekalike_plugins.filters._relabelling import (
    NominalColumn,
    Relabelling,
    nominal_column,
    with_labels,
)


class MergeManyValues(Filter):
    """Merges some labels of a nominal attribute into a new one, which comes last."""

    checked_with: ClassVar = "-C 4"

    column: NominalColumn = "last"
    label: Annotated[
        str, Option("-L", "The new label. One that equals it in any letter case is merged too.")
    ] = "merged"
    labels: Annotated[
        str, Option("-R", "The labels to merge, by name or position.", codec=RANGE)
    ] = "1,2"
    include_class: IncludeClass = False

    def train(self, data: Dataset) -> Relabelling:
        column, attribute = nominal_column(data.header, self.column, self)
        if column == data.header.class_index and not self.include_class:
            raise OptionError("MergeManyValues needs -unset-class-temporarily to merge classes.")
        chosen = set(range_indices(self.labels, attribute.labels))
        successors = [
            self.label if at in chosen or old.lower() == self.label.lower() else old
            for at, old in enumerate(attribute.labels)
        ]
        labels = [*(label for label in successors if label != self.label), self.label]
        return Relabelling.of(data.header, {column: with_labels(attribute, labels, successors)})
