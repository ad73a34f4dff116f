"""Reading ARFF."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from wekalike.arrays import Bools, Floats
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.errors import DataError
from wekalike.formats._arff import Rows, Tokens
from wekalike.formats.arff_header import read_header
from wekalike.formats.messages import about, excerpt


def parse_arff(blocks: Iterable[bytes], name: str) -> Dataset:
    tokens = Tokens(blocks, name)
    return _read_rows(tokens, read_header(tokens))


def _read_rows(tokens: Tokens, header: Header) -> Dataset:
    pools: dict[int, list[Any]] = {}
    converters: dict[int, Callable[[str], float]] = {}
    for column, attribute in enumerate(header.attributes):
        if attribute.kind is Kind.DATE:
            converters[column] = _date_converter(tokens, attribute)
        elif attribute.nested:
            pools[column] = []
            converters[column] = partial(_read_bag, tokens, attribute.nested, pools[column])
    rows = Rows(tokens, header, converters)
    rows.read()
    for column, table in enumerate(rows.tables):
        if table and header.attributes[column].kind is Kind.STRING:
            pools[column] = table.texts
    is_sparse = np.frombuffer(rows.is_sparse, dtype=np.bool_)
    try:
        return Dataset(
            header,
            _cells(rows, is_sparse, len(header.attributes)),
            np.frombuffer(rows.weights),
            pools={column: tuple(pools[column]) for column in sorted(pools)},
            sparse_rows=is_sparse,
        )
    except DataError as error:  # A sparse row left out an attribute that has no first label.
        raise DataError(f"{tokens.name}: {error}") from None


def _date_converter(tokens: Tokens, attribute: Attribute) -> Callable[[str], float]:
    from wekalike.java.dates import date_pattern

    parse = date_pattern(attribute.date_format).parse

    def convert(text: str) -> float:
        try:
            return parse(text)
        except DataError as error:
            raise tokens.error(about(attribute.name, error)) from None

    return convert


def _read_bag(outer: Tokens, nested: Header, pool: list[Dataset], text: str) -> float:
    name = f"{outer.name}, line {outer.line}, within attribute {excerpt(nested.relation)}"
    pool.append(_read_rows(Tokens([f"{text}\n".encode()], name), nested))
    return len(pool) - 1


def _cells(rows: Rows, is_sparse: Bools, width: int) -> Floats | SparseCells:
    """One sparse row makes the storage sparse, since filling it in could cost any amount."""
    dense = np.frombuffer(rows.dense_cells).reshape(-1, width)
    if not is_sparse.any():
        return dense
    lengths = np.frombuffer(rows.sparse_lengths, dtype=np.intp)
    columns = np.frombuffer(rows.sparse_columns, dtype=np.int32)
    values = np.frombuffer(rows.sparse_values)
    listed = SparseCells(np.concatenate([[0], np.cumsum(lengths)]), columns, values, width)
    if is_sparse.all():
        return listed
    sparse_first = np.argsort(~is_sparse, kind="stable")
    both = SparseCells.stacked([listed, SparseCells.from_dense(dense)], width)
    return both.take(np.argsort(sparse_first))
