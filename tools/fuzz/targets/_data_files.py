"""What must hold of any data file that a reader accepts."""

import io
from pathlib import Path

from wekalike.data import Dataset
from wekalike.errors import WekalikeError
from wekalike.formats import arff_text, read_arff, read_data


def read_and_rewrite(path: Path, content: bytes) -> Dataset:
    """Its canonical form can be read, and is its own canonical form."""
    path.write_bytes(content)
    data = read_data(path)
    written = arff_text(data)
    # A pattern may be unable to read what it writes, and weights such as 1.0000001 round to 1.
    is_exempt = " date " in written or ",{1}" in written
    try:
        rewritten = arff_text(read_arff(io.BytesIO(written.encode()), "canonical"))
    except WekalikeError as error:
        if not is_exempt:
            raise AssertionError("The canonical form cannot be read.") from error
    else:
        assert is_exempt or data.is_sparse or rewritten == written
    return data
