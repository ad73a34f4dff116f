"""From a model to JSON values and the bytes of its arrays."""

import dataclasses
from typing import Any

import numpy as np

from wekalike.arrays import Array
from wekalike.data import Attribute, Dataset, Header, SparseCells
from wekalike.errors import ModelFileError, WekalikeError
from wekalike.learners.learner import FittedScheme
from wekalike.scheme.base import Scheme
from wekalike.scheme.record import Record

ARRAY_KINDS = "biuf"
_ALIGNMENT = 8


class _UnstorableError(Exception):
    pass


def encode(fitted: FittedScheme) -> tuple[Any, list[bytes | memoryview]]:
    if not isinstance(fitted, FittedScheme):
        raise TypeError(f"Expected what `fit` returns, not a {type(fitted).__name__}.")
    encoder = _Encoder()
    model = encoder.value(fitted)
    return {"headers": encoder.headers, "model": model}, encoder.pieces


class _Encoder:
    """Tuples become lists, and everything but plain values an object with one key, its kind."""

    def __init__(self) -> None:
        self.headers: list[Any] = []
        self.pieces: list[bytes | memoryview] = []
        self._header_numbers: dict[Header, int] = {}
        self._checked_schemes: set[Scheme] = set()
        self._size = 0

    def value(self, value: object) -> Any:
        if isinstance(value, np.generic) and value.dtype.kind in ARRAY_KINDS:
            return value.item()
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, tuple):
            return [self.value(item) for item in value]
        for kind, key, write in _WRITERS:
            if isinstance(value, kind):
                return {key: write(self, value)}
        raise _UnstorableError(f"a {type(value).__name__}")

    def array(self, array: Array) -> Any:
        if array.dtype.kind not in ARRAY_KINDS or array.dtype.itemsize > _ALIGNMENT:
            raise _UnstorableError(f"an array of {array.dtype}")
        stored = np.ascontiguousarray(array, dtype=array.dtype.newbyteorder("<"))
        offset, padding = self._size, bytes(-stored.nbytes % _ALIGNMENT)
        self.pieces += [stored.reshape(-1).view(np.uint8).data, padding]
        self._size += stored.nbytes + len(padding)
        return [stored.dtype.str, list(array.shape), offset]

    def record(self, record: Record) -> Any:
        fields = {}
        for field in dataclasses.fields(record):
            try:
                fields[field.name] = self.value(getattr(record, field.name))
            except _UnstorableError as what:
                raise ModelFileError(
                    f"This model cannot be saved: {type(record).__name__}.{field.name} holds "
                    f"{what}, which only pickle could store. A model file holds numeric arrays, "
                    "numbers, text, tuples and other records."
                ) from None
        return [record.stored_name(), fields]

    def scheme(self, scheme: Scheme) -> Any:
        words = [scheme.full_name(), *scheme.options()]
        unseeded = scheme.with_seed(1) if scheme.seedable else scheme
        if unseeded not in self._checked_schemes:
            _check_reloads(words)
            self._checked_schemes.add(unseeded)
        return words

    def header(self, header: Header) -> Any:
        if header not in self._header_numbers:
            attributes = [self.attribute(attribute) for attribute in header.attributes]
            self._header_numbers[header] = len(self.headers)
            self.headers.append([header.relation, attributes, self.value(header.class_index)])
        return self._header_numbers[header]

    def attribute(self, attribute: Attribute) -> Any:
        details = {
            field.name: self.value(getattr(attribute, field.name))
            for field in dataclasses.fields(attribute)[2:]
            if getattr(attribute, field.name) != field.default
        }
        return [attribute.name, attribute.kind.value, details]

    def sparse(self, cells: SparseCells) -> Any:
        return self.value((cells.starts, cells.columns, cells.values, cells.width))

    def dataset(self, data: Dataset) -> Any:
        cells, pools = data.cells_and_own_pools()
        return self.value(
            (data.header, cells, data.weights, tuple(pools.items()), data.sparse_rows)
        )


_WRITERS: tuple[tuple[type, str, Any], ...] = (
    (np.ndarray, "array", _Encoder.array),
    (Record, "record", _Encoder.record),
    (Scheme, "scheme", _Encoder.scheme),
    (Header, "header", _Encoder.header),
    (Attribute, "attribute", _Encoder.attribute),
    (SparseCells, "sparse", _Encoder.sparse),
    (Dataset, "dataset", _Encoder.dataset),
)


def _check_reloads(words: list[str]) -> None:
    try:
        Scheme.from_spec(words)
    except WekalikeError as error:
        raise ModelFileError(
            f"This model could be saved, but never loaded. {error} A scheme must be built in, "
            "in a plugin folder or installed, and its options must read back from their text."
        ) from None
