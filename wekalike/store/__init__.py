"""Model files: a zip of JSON and raw arrays, with no pickle (docs/model-files.md)."""

import gzip
import io
import os
from pathlib import Path

from wekalike.errors import ModelFileError
from wekalike.files import PathLike, atomic_write
from wekalike.scheme.classifier import Fitted
from wekalike.store.archive import FORMAT_VERSION, read_archive, write_archive
from wekalike.store.decoding import decode
from wekalike.store.encoding import encode

__all__ = ["FORMAT_VERSION", "load_model", "model_bytes", "model_from_bytes", "save_model"]


def save_model(fitted: Fitted, path: PathLike) -> None:
    """Write a model; a failure leaves an existing file as it was. A `.gz` name is gzipped."""
    with atomic_write(path) as stream:
        if os.fspath(path).endswith(".gz"):
            stream.write(gzip.compress(model_bytes(fitted), compresslevel=1, mtime=0))
        else:
            write_archive(stream, *encode(fitted))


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
