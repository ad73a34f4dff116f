"""Writing CSV as WEKA does, which is with ARFF's quoting."""

import re
from typing import BinaryIO

import numpy as np

from wekalike.data import Dataset, Kind
from wekalike.data.text import DEFAULT_DECIMALS
from wekalike.errors import OptionError
from wekalike.formats.lines import batches, line_writer, require_plain_rows
from wekalike.java.text import escape, quote
from wekalike.spreadsheet import as_text

_BREAKS_BARE = re.compile(r"""^[\s'"]|\s$|[\n\r]|^$""")


def write_csv(
    data: Dataset,
    stream: BinaryIO,
    *,
    decimals: int = DEFAULT_DECIMALS,
    separator: str = ",",
    missing: str = "?",
    header: bool = True,
    bare_names: bool = False,
) -> None:
    """With `bare_names`, a name is quoted only if it would otherwise be misread."""
    require_plain_rows(data, "CSV", Kind.RELATIONAL)
    if re.search(r"""[\d.'"\n\r-]""", separator):
        raise OptionError(f"{separator!r} cannot separate fields, since it occurs in values.")

    def needs_quotes(text: str) -> bool:
        # Behind a single quote, a spreadsheet does not run text as a formula.
        return separator in text or text == missing or as_text(text) != text

    def field(text: str) -> str:
        return f"'{escape(text)}'" if needs_quotes(text) else quote(text)

    def name_field(name: str) -> str:
        is_safe = not needs_quotes(name) and not _BREAKS_BARE.search(name)
        return name if bare_names and is_safe else field(name)

    if header:
        stream.write(f"{separator.join(map(name_field, data.header.names))}\n".encode())
    writer = line_writer(data, decimals, field, separator, missing)
    for batch in batches(data, filled_in=True):
        stream.write(writer.dense_lines(np.ascontiguousarray(batch.values), batch.weights))
