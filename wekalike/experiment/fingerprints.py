"""Digests of everything that a result depends on, so that an old one is never taken for a new."""

import glob
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from wekalike.arrays import Array
from wekalike.data import Dataset, SparseCells
from wekalike.experiment.source_code import (
    Code,
    add_class,
    file_digest,
    own_code,
    own_version,
    unique_digest,
)
from wekalike.formats import header_text
from wekalike.options.codecs import FILE, Codec, OutputCodec
from wekalike.scheme.base import Scheme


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
    header = (header_text(data.header), [attribute.role for attribute in data.header.attributes])
    return digest(header, data.header.class_index, is_sparse, numbers, pools)


def scheme_fingerprint(scheme: Scheme, relation: str) -> str:
    """Of the options and the code. If something escapes a digest, it matches no other."""
    code = scheme_code(scheme, relation)
    if not code.is_complete:
        return unique_digest()
    covered = [sorted(digests.items()) for digests in (code.sources, code.binaries)]
    return digest(scheme.spec(), own_version(), own_code(), covered)


def scheme_code(scheme: Scheme, relation: str) -> Code:
    """What a scheme and its parts take from outside wekalike: modules, and files in options."""
    code = Code()
    for part in _with_parts(scheme):
        add_class(code, type(part))
        for bound in part.declared_options():
            value = getattr(part, bound.keyword)
            if isinstance(bound.codec, OutputCodec):
                continue
            for each in value if bound.repeats else [value]:
                if bound.codec.placeholder == FILE.placeholder:
                    for path in _files_meant(Path(each or "."), relation):
                        code.sources[str(path)] = file_digest(path)
                elif not (each is None or bound.is_switch or isinstance(each, Scheme)):
                    code.is_complete &= _is_told_by_its_text(each, bound.codec)
    return code


def _with_parts(scheme: Scheme) -> Iterator[Scheme]:
    yield scheme
    for part in scheme.parts():
        yield from _with_parts(part)


def _is_told_by_its_text(value: object, codec: Codec) -> bool:
    """A user's own estimator, for one, is an object of which the options show only a name."""
    try:
        return bool(codec.convert(codec.parse(codec.text(value))) == value)
    except ValueError:
        return False


def _files_meant(path: Path, relation: str) -> list[Path]:
    """In a folder, by default the current one, a scheme looks for costs by the relation."""
    if not path.is_dir():
        return [path]
    return sorted(path.glob(f"{glob.escape(Path(relation).name)}.cost"))


def _array_digest(array: Array) -> str:
    """The same on every platform, whatever its integers, byte order and kind of NaN."""
    numbers = np.array(array, dtype="<f8", order="C")
    numbers[np.isnan(numbers)] = np.nan
    return hashlib.sha256(numbers.data).hexdigest()
