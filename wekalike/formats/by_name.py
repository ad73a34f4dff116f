"""Choosing a reader by the file's name. Only the one chosen is imported."""

import os
import sys
from typing import BinaryIO

from wekalike.data import Dataset, Header
from wekalike.data.conform import Like, inputs_of
from wekalike.errors import DataError, OptionError
from wekalike.files import PathLike
from wekalike.formats.arff_reader import parse_arff
from wekalike.formats.source import (
    Opener,
    default_header_line,
    extension,
    first_block,
    is_arff,
    is_stream,
    open_blocks,
    rereadable,
    stream_blocks,
)

_CSV = (".csv", ".tsv")


def read_data(
    path: PathLike,
    *,
    encoding: str | None = None,
    header_line: int | None = None,
    like: Like | None = None,
    keep_empty_rows: bool | None = None,
) -> Dataset:
    """Read an ARFF, CSV, C4.5 or LibSVM file, gzipped or not. Only the last two name a class.

    With a model or a data set as `like`, the rows get its header, as a test file's do. With a
    bare header, the columns of a CSV file only take the types and labels of their namesakes.

    A CSV file's rows of empty fields are skipped, unless `keep_empty_rows` makes them rows of
    missing values, as is the default for a model. `header_line` is the line that names the
    columns, from 1, or 0 if no line does.
    """
    if like is not None and not isinstance(like, Header):
        from wekalike.formats.new_rows import NewRows

        inputs = inputs_of(like)
        keep = not isinstance(like, Dataset) if keep_empty_rows is None else keep_empty_rows
        rows = NewRows(
            path, inputs.header, encoding=encoding, header_line=header_line, keep_empty_rows=keep
        )
        return rows.conformed(inputs)
    source = read_unless_csv(path, encoding, like)
    if isinstance(source, Dataset):
        return source
    from wekalike.formats.csv_dialect import CsvDialect
    from wekalike.formats.csv_reader import CsvReader

    line = default_header_line() if header_line is None else header_line
    dialect = CsvDialect(header_line=line, keep_empty_rows=bool(keep_empty_rows))
    return CsvReader(source, os.fspath(path), dialect, like).read()


def read_unless_csv(path: PathLike, encoding: str | None, like: Header | None) -> Dataset | Opener:
    """The data of a file that declares its types; for CSV, whose types are open, its blocks."""
    match extension(path):
        case ".arff":
            return read_arff_file(path, encoding=encoding)
        case ".names" | ".data" | ".test":
            from wekalike.formats.c45 import read_c45

            return read_c45(path, encoding=encoding)
        case ".libsvm":
            from wekalike.formats.libsvm import read_libsvm

            return read_libsvm(path, encoding=encoding, like=like)
        case suffix if suffix in _CSV or is_stream(path):
            opener = rereadable(path, encoding)
            if not is_arff(first_block(opener)):
                return opener
            with opener() as blocks:
                return parse_arff(blocks, os.fspath(path))
    with open_blocks(path):  # A missing file or a folder is the likelier fault, so it comes first.
        raise _unknown_format(path, ".arff, .csv, .tsv, .names, .data, .test or .libsvm")


def read_input(path: PathLike | None) -> Dataset:
    """Read the named data file or, without a name, ARFF from standard input."""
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
