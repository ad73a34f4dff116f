"""Choosing a reader by the file's name. Only the one chosen is imported."""

import os
import sys
from itertools import islice
from typing import BinaryIO

from wekalike.data import Dataset, Header
from wekalike.errors import DataError, OptionError, warn
from wekalike.files import PathLike
from wekalike.formats.arff_reader import parse_arff
from wekalike.formats.messages import excerpt
from wekalike.formats.source import extension, open_blocks, stream_blocks

_CSV = (".csv", ".tsv")
_MOST_NAMES_SHOWN = 5


def read_data(
    path: PathLike,
    *,
    encoding: str | None = None,
    like: Header | None = None,
    keep_empty_rows: bool = False,
) -> Dataset:
    """Read an ARFF, CSV, C4.5 or LibSVM file, gzipped or not. Only the last two name a class.

    The columns of a CSV file take the types and labels of their namesakes in `like`. Its rows
    of empty fields are skipped, unless `keep_empty_rows` makes them rows of missing values.
    """
    match extension(path):
        case ".arff":
            return read_arff_file(path, encoding=encoding)
        case suffix if suffix in _CSV:
            from wekalike.formats.csv_reader import CsvDialect, read_csv

            dialect = CsvDialect(keep_empty_rows=keep_empty_rows)
            return read_csv(path, encoding=encoding, like=like, dialect=dialect)
        case ".names" | ".data":
            from wekalike.formats.c45 import read_c45

            return read_c45(path, encoding=encoding)
        case ".libsvm":
            from wekalike.formats.libsvm import read_libsvm

            return read_libsvm(path, encoding=encoding, like=like)
    with open_blocks(path):  # A missing file or a folder is the likelier fault, so it comes first.
        raise _unknown_format(path, ".arff, .csv, .tsv, .names, .data or .libsvm")


def read_later_data(path: PathLike, header: Header) -> Dataset:
    """Read a test file or a second batch, for a scheme that learnt from data with this header.

    A CSV file declares nothing, so its columns are found by name, in any order and among others.
    """
    data = read_data(path, like=header)
    positions = {name: position for position, name in enumerate(data.header.names)}
    if extension(path) not in _CSV or not positions.keys() >= set(header.names):
        return data
    columns = [positions.pop(name) for name in header.names]
    if positions:
        others = ", ".join(map(excerpt, islice(positions, _MOST_NAMES_SHOWN)))
        warn(f"{os.fspath(path)}: Ignoring the columns that the training data lacks: {others}.")
    return data if data.header.names == header.names else data.select(columns)


def read_input(path: PathLike | None) -> Dataset:
    """The named file, or else ARFF from standard input."""
    if path is not None:
        return read_data(path)
    if sys.stdin.isatty():
        raise OptionError("Name a data file, or pipe ARFF into the command.")
    return read_arff(sys.stdin.buffer, "<stdin>")


def read_arff(stream: BinaryIO, name: str, *, encoding: str | None = None) -> Dataset:
    """Read ARFF from a stream, which messages call `name`."""
    return parse_arff(stream_blocks(stream, encoding), name)


def read_arff_file(path: PathLike, *, encoding: str | None = None) -> Dataset:
    """Read ARFF, whatever the file's name."""
    with open_blocks(path, encoding) as blocks:
        return parse_arff(blocks, os.fspath(path))


def _unknown_format(path: PathLike, known: str) -> DataError:
    return DataError(
        f"The name {os.fspath(path)} does not tell the file's format. "
        f"It must end in {known}, with or without .gz."
    )
