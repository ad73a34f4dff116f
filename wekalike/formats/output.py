"""Choosing a writer by the file's name. Only the one chosen is imported."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

from wekalike.data import Dataset
from wekalike.data.text import DEFAULT_DECIMALS
from wekalike.errors import DataError
from wekalike.files import PathLike, atomic_write
from wekalike.formats.arff_writer import write_arff
from wekalike.formats.source import extension

_CSV = (".csv", ".tsv")


def write_data(data: Dataset, path: PathLike, *, decimals: int = DEFAULT_DECIMALS) -> None:
    """Replace a file, atomically, with ARFF, CSV or LibSVM; gzipped if the name ends in `.gz`."""
    suffix = extension(path)
    if suffix not in (".arff", *_CSV, ".libsvm"):
        raise _unknown_format(path, ".arff, .csv, .tsv or .libsvm")
    with open_output(path) as stream:
        if suffix == ".arff":
            write_arff(data, stream, decimals=decimals, blank_line=False)
        elif suffix == ".libsvm":
            from wekalike.formats.libsvm_writer import write_libsvm

            write_libsvm(data, stream)
        else:
            from wekalike.formats.csv_writer import write_csv

            write_csv(data, stream, decimals=decimals, separator="," if suffix == ".csv" else "\t")


@contextlib.contextmanager
def open_output(path: PathLike, *, compress: bool = False) -> Iterator[BinaryIO]:
    """`atomic_write`, through gzip if that is asked for or the name ends in `.gz`."""
    with atomic_write(path) as stream:
        if not compress and Path(path).suffix.lower() != ".gz":
            yield stream
            return
        import gzip

        # With no name and no time in it, the same data gives the same bytes.
        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0) as packed:
            yield cast(BinaryIO, packed)


def _unknown_format(path: PathLike, known: str) -> DataError:
    return DataError(
        f"The name {os.fspath(path)} does not tell the file's format. "
        f"It must end in {known}, with or without .gz."
    )
