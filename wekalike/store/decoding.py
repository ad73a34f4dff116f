"""From JSON values back to a model, trusting nothing in them."""

import math
from typing import Any

import numpy as np

from wekalike.arrays import Array
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.errors import LimitError, ModelFileError, OptionError
from wekalike.learners.learner import FittedScheme
from wekalike.scheme.base import Scheme
from wekalike.scheme.record import RECORD_TYPES, Record
from wekalike.store.encoding import ARRAY_KINDS
from wekalike.store.field_types import check_field_types


def decode(document: Any, arrays: bytes) -> FittedScheme:
    try:
        fitted = _Decoder(document["headers"], arrays).value(document["model"])
        if not isinstance(fitted, FittedScheme):
            raise TypeError("it holds no model")
    except (ModelFileError, LimitError, MemoryError):
        raise
    except Exception as error:  # Whatever a forged file trips, the user gets one clear line.
        raise ModelFileError(f"The model file is not valid: {error}") from None
    return fitted


class _Decoder:
    def __init__(self, headers: list[Any], arrays: bytes) -> None:
        self._arrays = arrays
        self._headers: list[Header] = []
        for relation, attributes, class_index in headers:
            header = Header(relation, tuple(map(self.attribute, attributes)), class_index)
            check_field_types(header)
            self._headers.append(header)

    def value(self, node: Any) -> Any:
        if isinstance(node, list):
            return tuple(map(self.value, node))
        if not isinstance(node, dict):
            return node
        [(kind, content)] = node.items()
        return _READERS[kind](self, content)

    def array(self, content: Any) -> Array:
        type_code, shape, offset = content
        dtype = np.dtype(str(type_code)[:3])
        if dtype.kind not in ARRAY_KINDS or offset % dtype.itemsize or min(shape, default=0) < 0:
            raise ValueError("an array has an impossible layout")
        flat = np.frombuffer(self._arrays, dtype, math.prod(shape), offset)
        if dtype.kind == "b":
            flat = flat.view(np.uint8) != 0
        return flat.astype(dtype.type, copy=False).reshape(shape)

    def record(self, content: Any) -> Record:
        name, fields = content
        # A fitted scheme lists its scheme first, which imports its own type and its model's.
        values = {key: self.value(node) for key, node in fields.items()}
        if name not in RECORD_TYPES:
            raise ModelFileError(f"The model has a part, {name}, that no loaded plugin defines.")
        record = RECORD_TYPES[name](**values)
        check_field_types(record)
        if isinstance(record, FittedScheme):
            record.validate()
        return record

    def scheme(self, words: list[str]) -> Scheme:
        try:
            return Scheme.from_spec(words)
        except OptionError as error:
            raise ModelFileError(
                f"The model's scheme cannot be set up. {error} "
                "If it comes from a plugin, install that or name its folder with --plugins."
            ) from None

    def header(self, number: int) -> Header:
        return self._headers[number]

    def attribute(self, content: Any) -> Attribute:
        name, kind, details = content
        fields = {key: self.value(node) for key, node in details.items()}
        attribute = Attribute(name, Kind(kind), **fields)
        check_field_types(attribute)
        return attribute

    def sparse(self, content: Any) -> SparseCells:
        cells = SparseCells(*self.value(content))
        check_field_types(cells)
        return cells

    def dataset(self, content: Any) -> Dataset:
        header, cells, weights, pools, sparse_rows = self.value(content)
        data = Dataset(header, cells, pools=dict(pools), sparse_rows=sparse_rows)
        return data.with_stored_weights(weights)


_READERS = {
    reader.__name__: reader
    for reader in (
        _Decoder.array,
        _Decoder.record,
        _Decoder.scheme,
        _Decoder.header,
        _Decoder.attribute,
        _Decoder.sparse,
        _Decoder.dataset,
    )
}
