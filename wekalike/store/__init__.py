"""Model files: a zip of JSON and raw arrays, with no pickle (docs/model-files.md)."""

import gzip
import io
import os
import zipfile
from pathlib import Path

from wekalike.errors import ModelFileError, OptionError
from wekalike.files import PathLike, atomic_write, check_writable
from wekalike.formats.source import extension
from wekalike.scheme.classifier import Fitted
from wekalike.store.archive import FORMAT_VERSION, read_archive, write_archive
from wekalike.store.decoding import decode
from wekalike.store.encoding import encode

__all__ = [
    "FORMAT_VERSION",
    "check_model_path",
    "load_model",
    "model_bytes",
    "model_from_bytes",
    "save_model",
]

_DATA_ENDINGS = (".arff", ".csv", ".tsv", ".names", ".data", ".libsvm")


def save_model(fitted: Fitted, path: PathLike) -> None:
    """Write a model; a failure leaves an existing file as it was. A `.gz` name is gzipped."""
    _refuse_data_file(Path(path))
    with atomic_write(path) as stream:
        if os.fspath(path).endswith(".gz"):
            stream.write(gzip.compress(model_bytes(fitted), compresslevel=1, mtime=0))
        else:
            write_archive(stream, *encode(fitted))


def check_model_path(path: PathLike) -> None:
    """Raise, before any training, what `save_model` would raise after it."""
    _refuse_data_file(Path(path))
    check_writable(path)


def model_bytes(fitted: Fitted) -> bytes:
    """What `save_model` would write."""
    stream = io.BytesIO()
    write_archive(stream, *encode(fitted))
    return stream.getvalue()


def load_model(path: PathLike) -> Fitted:
    """Read a model that this or any earlier release saved."""
    try:
        return model_from_bytes(Path(path).read_bytes())
    except ModelFileError as error:
        raise ModelFileError(f"{path}: {error}") from None


def model_from_bytes(content: bytes) -> Fitted:
    return decode(*read_archive(content))


def _refuse_data_file(path: Path) -> None:
    """-d is easily taken for "data"."""
    holds_something = path.is_file() and path.stat().st_size > 0
    if holds_something and extension(path) in _DATA_ENDINGS and not zipfile.is_zipfile(path):
        raise OptionError(
            f"{path} is a data file, and saving the model would replace it. "
            "Use a name such as tree.model; test data goes with -T."
        )
