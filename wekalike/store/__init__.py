"""Model files: a zip of JSON and raw arrays, with no pickle (docs/model-files.md)."""

import io
import zipfile
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, overload

from wekalike.discovery.registry import find
from wekalike.errors import ModelFileError, OptionError, WekalikeError
from wekalike.files import PathLike, is_stream, open_output
from wekalike.formats.source import extension
from wekalike.learners.learner import FittedScheme
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import kind_of
from wekalike.store.archive import (
    FORMAT_VERSION,
    java_stream,
    read_archive,
    scheme_name,
    write_archive,
)
from wekalike.store.decoding import decode
from wekalike.store.encoding import encode

__all__ = [
    "FORMAT_VERSION",
    "check_model_path",
    "load_model",
    "model_bytes",
    "model_from_bytes",
    "save_model",
    "saved_scheme",
]

FittedT = TypeVar("FittedT", bound=FittedScheme)

_DATA_ENDINGS = (".arff", ".csv", ".tsv", ".names", ".data", ".libsvm")


def save_model(fitted: FittedScheme, path: PathLike) -> None:
    """Write a model; a failure leaves an existing file as it was. A `.gz` name is gzipped."""
    check_model_path(path)
    with open_output(path) as stream:
        if is_stream(path) or Path(path).suffix.lower() == ".gz":  # A zip's writer seeks back.
            stream.write(model_bytes(fitted))
        else:
            _write(stream, fitted)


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


def model_bytes(fitted: FittedScheme) -> bytes:
    """What `save_model` would write."""
    stream = io.BytesIO()
    _write(stream, fitted)
    return stream.getvalue()


@overload
def load_model(path: PathLike) -> Any: ...
@overload
def load_model(path: PathLike, expected: type[FittedT]) -> FittedT: ...
def load_model(path: PathLike, expected: type[FittedScheme] = FittedScheme) -> FittedScheme:
    """Read a model that this or any earlier release saved, such as a classifier or a filter.

    With `expected`, such as `Fitted` or `FittedFilter`, any other kind is refused.
    """
    try:
        fitted = model_from_bytes(Path(path).read_bytes())
    except ModelFileError as error:
        raise ModelFileError(f"{path}: {error}") from None
    return require_kind(fitted, expected, path)


def require_kind(fitted: FittedScheme, expected: type[FittedT], path: PathLike) -> FittedT:
    """Refuse a model of another kind, which was loaded from `path`."""
    if not isinstance(fitted, expected):
        name, kind = type(fitted.scheme).__name__, kind_of(type(fitted.scheme)).base.__name__
        raise ModelFileError(
            f"{path} holds the {kind.lower()} {name}, which cannot be used here. "
            f"`wekalike {name} -h` shows how to apply it."
        )
    return fitted


def saved_scheme(path: PathLike) -> type[Scheme] | None:
    """The scheme that a file names, without loading its model. A pipe is left unread."""
    if not Path(path).is_file():
        return None
    try:
        name = scheme_name(Path(path).read_bytes())
        return find(name, Scheme) if name else None
    except WekalikeError:
        return None  # Loading says what is wrong.


def model_from_bytes(content: bytes) -> FittedScheme:
    if (stream := java_stream(content)) is None:
        return decode(*read_archive(content))
    from wekalike.store.java.conversion import convert_stream

    # Through our own format, so that it passes every check that one of our files does.
    document, pieces = convert_stream(stream)
    return decode(document, b"".join(pieces))


def _write(stream: BinaryIO, fitted: FittedScheme) -> None:
    write_archive(stream, *encode(fitted), fitted.scheme.full_name())
