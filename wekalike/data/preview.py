"""A data set as a notebook shows it: its first rows, under the names and kinds of its columns."""

import math
from typing import TYPE_CHECKING

from wekalike.data.text import plain_text
from wekalike.java.numbers import num
from wekalike.markup.notebook import caption, table

if TYPE_CHECKING:
    from wekalike.data.dataset import Dataset

_MOST_ROWS = 10
_MOST_COLUMNS = 20
_LONGEST_CELL = 60


def dataset_html(data: "Dataset") -> str:
    width = len(data.columns)
    title = f"{data.header.relation}: {len(data):,} rows, {width:,} attributes"
    if width > _MOST_COLUMNS:
        title += f" ({_MOST_COLUMNS} shown)"
    last = width - 1 if data.header.class_index is None else data.header.class_index
    columns = sorted({*range(min(width, _MOST_COLUMNS - 1)), last} - {-1})
    shown = data.take(slice(_MOST_ROWS)).select(columns)
    kinds = [attribute.kind.value for attribute in shown.header.attributes]
    if shown.header.class_index is not None:
        kinds[shown.header.class_index] += " class"
    heads = ["", *shown.header.names]
    rows = [["", *kinds], *([str(row), *_texts(shown, row)] for row in range(len(shown)))]
    if (data.weights != 1).any():
        weights = ["", "row weight", *(num(weight, 6) for weight in shown.weights)]
        heads, *rows = ([*row, cell] for row, cell in zip([heads, *rows], weights, strict=True))
    if len(shown) < len(data):
        rows.append(["…"] * len(heads))
    return caption(title) + table(heads, rows)


def _texts(data: "Dataset", row: int) -> list[str]:
    cells = enumerate(data.row(row).tolist())
    texts = ("?" if math.isnan(cell) else plain_text(data, column, cell) for column, cell in cells)
    return [text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…" for text in texts]
