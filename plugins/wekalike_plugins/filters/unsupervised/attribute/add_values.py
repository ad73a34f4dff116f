"""More labels for a nominal attribute."""

import re
from typing import Annotated, ClassVar

from wekalike.plugin import Dataset, Option
from wekalike.plugin.java import quote, unescape, utf16
from wekalike.plugin.options import text_codec
from wekalike_plugins.filters._empty_option import WithEmptyOption
from wekalike_plugins.filters._relabelling import (
    NominalColumn,
    Relabelling,
    nominal_column,
    with_labels,
)

_LABEL = re.compile(r"""(?:"(?:\\.|[^"\\])*"|(?<![^,])'(?:\\.|[^'\\])*'(?![^,])|[^,])+""")


def _split(text: str) -> list[str]:
    return [
        unescape(label[1:-1]) if label[1:] and label[0] == label[-1] in "'\"" else label
        for label in _LABEL.findall(text)
    ]


_LABELS = text_codec("LABELS", lambda text: ",".join(map(quote, _split(text))))


class AddValues(WithEmptyOption):
    """Declares more labels for a nominal attribute, so that two files can have one header."""

    empty_option = "labels"
    checked_with: ClassVar = "-C 3 -L new"

    column: NominalColumn = "last"
    labels: Annotated[
        str, Option("-L", "The labels, as in a,b. Quotes protect a comma.", codec=_LABELS)
    ] = ""
    sort: Annotated[bool, Option("-S", "Sort all the labels afterwards.")] = False

    def train(self, data: Dataset) -> Relabelling:
        column, attribute = nominal_column(data.header, self.column, self)
        labels = dict.fromkeys([*attribute.labels, *_split(self.labels)])
        change = with_labels(attribute, sorted(labels, key=utf16) if self.sort else labels)
        return Relabelling.of(data.header, {column: change}, dense=True)
