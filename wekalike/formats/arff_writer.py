"""Writing ARFF in WEKA's canonical form."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import BinaryIO

import numpy as np

from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.files import utf8
from wekalike.formats.lines import batches, line_writer
from wekalike.formats.precision import Decimals
from wekalike.java.numbers import java_text
from wekalike.java.text import quote


def write_arff(
    data: Dataset, stream: BinaryIO, *, decimals: Decimals = None, blank_line: bool = True
) -> None:
    """Write ARFF in UTF-8.

    Some of WEKA's commands put a blank line after `@data`, and some do not.
    """
    stream.write(utf8(header_text(data.header) + "\n" * blank_line))
    write_arff_rows(data, stream, decimals)


def write_arff_rows(data: Dataset, stream: BinaryIO, decimals: Decimals) -> None:
    writer = line_writer(data, decimals, quote)
    is_pooled = np.array([each.is_pooled for each in data.header.attributes], dtype=np.uint8)
    for run, is_sparse in _runs_of_one_form(data):
        for batch in batches(run, filled_in=not is_sparse):
            if is_sparse:
                lines = writer.sparse_lines(_listed_cells(batch), batch.weights, is_pooled)
            else:
                lines = writer.dense_lines(np.ascontiguousarray(batch.values), batch.weights)
            stream.write(lines)


def arff_text(data: Dataset, *, decimals: Decimals = None, blank_line: bool = True) -> str:
    """The header and the rows as ARFF."""
    stream = io.BytesIO()
    write_arff(data, stream, decimals=decimals, blank_line=blank_line)
    return stream.getvalue().decode()


def header_text(header: Header) -> str:
    """The header as ARFF, up to and including the `@data` line."""
    return f"@relation {quote(header.relation)}\n\n{_declarations(header)}\n@data\n"


def _declarations(header: Header) -> str:
    return "".join(map(_declaration, header.attributes))


def _declaration(attribute: Attribute) -> str:
    name = quote(attribute.name)
    kind = attribute.kind.value
    if attribute.is_nominal:
        kind = "{" + ",".join(map(quote, attribute.labels)) + "}"
    elif attribute.kind is Kind.DATE:
        kind += f" {quote(attribute.date_format)}"
    weight = "" if attribute.weight == 1 else " {" + java_text(attribute.weight) + "}"
    nested = f"{_declarations(attribute.nested)}@end {name}\n" if attribute.nested else ""
    return f"@attribute {name} {kind}{weight}\n{nested}"


def _runs_of_one_form(data: Dataset) -> Iterator[tuple[Dataset, bool]]:
    if not len(data):
        return
    is_sparse = data.sparse_rows
    changes = np.flatnonzero(is_sparse[1:] != is_sparse[:-1]) + 1
    for start, stop in pairwise([0, *changes.tolist(), len(data)]):
        yield data.take(slice(start, stop)), bool(is_sparse[start])


def _listed_cells(data: Dataset) -> SparseCells:
    """Strings and relations are listed even where their cell is 0: left out, they are empty."""
    cells = data.sparse_cells()
    pooled = np.array(sorted(data.pools), dtype=np.intp)
    if not pooled.size:
        return cells
    starts = np.arange(len(data) + 1) * len(pooled)
    listed = SparseCells(
        starts, np.tile(pooled, len(data)), cells.select(pooled).dense(), cells.width
    )
    return cells.keeping(~np.isin(cells.columns, pooled)).merged(listed)
