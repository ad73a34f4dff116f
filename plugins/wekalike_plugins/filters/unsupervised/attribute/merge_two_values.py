"""Merging two labels."""

from typing import Annotated, ClassVar

from wekalike.plugin import Dataset, Filter, Option, OptionError
from wekalike.plugin.options import single_index
from wekalike_plugins.common.options import INDEX
from wekalike_plugins.filters._relabelling import (
    NominalColumn,
    Relabelling,
    nominal_column,
    with_labels,
)


class MergeTwoValues(Filter):
    """Merges two labels A and B of a nominal attribute, other than the class, into A_B."""

    checked_with: ClassVar = "-C 4"

    column: NominalColumn = "last"
    first: Annotated[str, Option("-F", "The earlier label, by name or position.", codec=INDEX)] = (
        "first"
    )
    second: Annotated[str, Option("-S", "The later label.", codec=INDEX)] = "last"

    def train(self, data: Dataset) -> Relabelling:
        column, attribute = nominal_column(data.header, self.column, self)
        if column == data.header.class_index:
            raise OptionError(
                "MergeTwoValues leaves the class alone. Do without -c, or use MergeManyValues "
                "with -unset-class-temporarily."
            )
        first, second = (single_index(each, attribute.labels) for each in (self.first, self.second))
        if first >= second:
            raise OptionError("MergeTwoValues -F must be a label that comes before that of -S.")
        successors = list(attribute.labels)
        successors[first] = successors[second] = _joined(successors[first], successors[second])
        change = with_labels(attribute, successors[:second] + successors[second + 1 :], successors)
        return Relabelling.of(data.header, {column: change})


def _joined(*labels: str) -> str:
    """The quotes that Discretize puts in its labels go around both."""
    joined = "_".join(label[1:-1] if label.endswith("'") else label for label in labels)
    return f"'{joined}'" if any(label.endswith("'") for label in labels) else joined
