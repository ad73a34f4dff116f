"""Writing CSV by RFC 4180."""

import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from wekalike.data import Dataset, Kind
from wekalike.errors import DataError, OptionError, warn
from wekalike.formats.lines import batches, line_writer, require_plain_rows
from wekalike.formats.precision import Decimals
from wekalike.java.numbers import parse_double
from wekalike.java.text import escape, quote
from wekalike.spreadsheet import as_text, is_formula

_BREAKS_BARE = re.compile(r"""^[\s']|\s$|["\n\r]""")
_BREAKS_SINGLE_QUOTES = re.compile(r"""['"\\\n\r]""")


def write_csv(
    data: Dataset,
    stream: BinaryIO,
    *,
    decimals: Decimals = None,
    separator: str = ",",
    missing: str | None = None,
    header: bool = True,
) -> None:
    """Write CSV. By default a missing value is empty, or `?` if that would leave a row empty."""
    require_plain_rows(data, "CSV", Kind.RELATIONAL)
    if re.search(r"""[\d.'"\n\r-]|^$""", separator):
        raise OptionError(f"{separator!r} cannot separate fields, since it occurs in values.")
    if missing is None:
        missing = "?" if _has_empty_row(data) else ""
    _check_mark(data, missing, separator)

    def field(text: str) -> str:
        return csv_field(text, separator, missing)

    if header:
        stream.write(f"{separator.join(map(field, data.header.names))}\n".encode())
    writer = line_writer(data, decimals, field, separator, missing)
    for batch in batches(data, filled_in=True):
        stream.write(writer.dense_lines(np.ascontiguousarray(batch.values), batch.weights))


def csv_field(text: str, separator: str, missing: str = "") -> str:
    """A text as one CSV field, which no spreadsheet runs as a formula."""
    if is_formula(text):
        return _formula_field(text, separator)
    if text and text in ("?", missing):
        return f"'{escape(text)}'"  # In double quotes it would still be missing.
    is_plain = text and separator not in text and not _BREAKS_BARE.search(text)
    return text if is_plain else _double_quoted(text)


def weka_csv_is_standard(data: Dataset) -> bool:
    """Whether WEKA's CSV for this data has none of its quotes, which other programs misread."""
    return all(quote(text) == text for text in _texts(data))


def _texts(data: Dataset) -> Iterator[str]:
    pools = data.pools
    for column, attribute in enumerate(data.header.attributes):
        yield attribute.name
        yield from attribute.labels
        if attribute.kind is Kind.STRING:
            yield from pools[column]
        elif attribute.kind is Kind.DATE:
            yield attribute.date_format.replace("'", "")


def _double_quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _formula_field(text: str, separator: str) -> str:
    """Behind an apostrophe a spreadsheet runs nothing. Our reader removes a pair of them."""
    if separator not in text and not _BREAKS_SINGLE_QUOTES.search(text):
        return f"'{text}'"
    warn("Text that a spreadsheet would run is written behind an apostrophe. ARFF needs none.")
    return _double_quoted(as_text(text))


def _has_empty_row(data: Dataset) -> bool:
    return any(np.isnan(each.values).all(axis=1).any() for each in batches(data, filled_in=True))


def _check_mark(data: Dataset, missing: str, separator: str) -> None:
    if separator in missing or re.search(r'["\n\r]', missing):
        raise OptionError(f"{missing!r} cannot mark missing values, since it would break the row.")
    if (number := parse_double(missing)) is None:
        return
    numeric = [each.kind is Kind.NUMERIC for each in data.header.attributes]
    if any((each.values[:, numeric] == number).any() for each in batches(data, filled_in=True)):
        raise DataError(f"{missing} cannot mark missing values, since the data holds that number.")
