"""Model files: a zip of JSON and raw arrays, with no pickle (docs/model-files.md)."""

import io
import zipfile
from pathlib import Path

from wekalike.errors import ModelFileError, OptionError
from wekalike.files import PathLike, is_stream, open_output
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
    check_model_path(path)
    with open_output(path) as stream:
        if is_stream(path) or Path(path).suffix.lower() == ".gz":  # A zip's writer seeks back.
            stream.write(model_bytes(fitted))
        else:
            write_archive(stream, *encode(fitted))


def check_model_path(path: PathLike) -> None:
    """Refuse to replace a data file, since -d is easily taken for "data"."""
    file = Path(path)
    if extension(path) not in _DATA_ENDINGS or not file.is_file() or not file.stat().st_size:
        return
    with file.open("r+b") as stream:  # Opened for reading alone, it would count as an input.
        if not zipfile.is_zipfile(stream):
            raise OptionError(
                f"{path} is a data file, and saving the model would replace it. "
                "Use a name such as tree.model; test data goes with -T."
            )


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
