"""Digests of everything that a result depends on, so that an old one is never taken for a new."""

import glob
import hashlib
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from wekalike.arrays import Array
from wekalike.data import Dataset, SparseCells
from wekalike.formats import header_text
from wekalike.scheme.base import Scheme
from wekalike.scheme.codecs import FILE
from wekalike.scheme.names import BUILT_IN_PACKAGE, owner_of


def digest(*parts: object) -> str:
    """Of anything that JSON can hold. Results folders store these, so the recipe must stay."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def data_fingerprint(data: Dataset) -> str:
    """Of the values, not of their file: a new comment or a move changes nothing."""
    cells = data.cells
    is_sparse = isinstance(cells, SparseCells)
    arrays = (
        [cells.starts, cells.columns, cells.values] if isinstance(cells, SparseCells) else [cells]
    )
    pools = [
        [entry if isinstance(entry, str) else data_fingerprint(entry) for entry in pool]
        for _, pool in sorted(data.pools.items())
    ]
    numbers = [_array_digest(array) for array in (*arrays, data.weights, data.sparse_rows)]
    return digest(header_text(data.header), data.header.class_index, is_sparse, numbers, pools)


def scheme_fingerprint(scheme: Scheme, relation: str) -> str:
    """Of the options, the files that they name, and the source of each plugin among them."""
    return digest(scheme.spec(), list(_outside_digests(scheme, relation)))


def _outside_digests(scheme: Scheme, relation: str) -> Iterator[str]:
    if owner_of(type(scheme)) != BUILT_IN_PACKAGE:
        source = getattr(sys.modules.get(type(scheme).__module__), "__file__", None)
        # A class from a notebook may have changed, and nothing would show it.
        yield _file_digest(Path(source)) if source else os.urandom(16).hex()
    for part in scheme.parts():
        yield from _outside_digests(part, relation)
    for bound in scheme.declared_options():
        if bound.codec.placeholder == FILE.placeholder:
            value = getattr(scheme, bound.keyword)
            for each in value if bound.repeats else [value]:
                yield from map(_file_digest, _files_meant(Path(each or "."), relation))


def _files_meant(path: Path, relation: str) -> list[Path]:
    """In a folder, by default the current one, a scheme looks for costs by the relation."""
    if not path.is_dir():
        return [path]
    return sorted(path.glob(f"{glob.escape(Path(relation).name)}.cost"))


def _file_digest(path: Path) -> str:
    if not path.is_file():
        return "absent"
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _array_digest(array: Array) -> str:
    """The same on every platform, whatever its integers, byte order and kind of NaN."""
    numbers = np.array(array, dtype="<f8", order="C")
    numbers[np.isnan(numbers)] = np.nan
    return hashlib.sha256(numbers.data).hexdigest()
