"""From a file's bytes to blocks of whole lines in UTF-8, which is all that the readers see."""

import codecs
import contextlib
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TypeAlias, cast

from wekalike import limits
from wekalike.errors import DataError, LimitError, OptionError, WekalikeError
from wekalike.files import PathLike
from wekalike.formats.locating import missing_file_text
from wekalike.guard import descriptor_of

CHUNK_BYTES = 2**18

_GZIP_MAGIC = b"\x1f\x8b"
_SIGNATURE_BYTES = 10  # Workbooks, archives and UTF-16 have a zero byte this early.
_ARFF_START = re.compile(rb"(?:\s|%[^\r\n]*+)*+@relation[ \t]", re.IGNORECASE)

Opener: TypeAlias = Callable[[], contextlib.AbstractContextManager[Iterable[bytes]]]
"""Gives a file's blocks, each time that it is called."""

_default_encoding = "utf-8"
_default_header_line: int | None = None


def set_default_encoding(name: str | None) -> None:
    """Name the encoding of the data files that are read from now on. None means UTF-8."""
    global _default_encoding
    _default_encoding = _codec_name(name or "utf-8")


def default_encoding() -> str:
    return _default_encoding


def set_default_header_line(line: int | None) -> None:
    """Say which line of the CSV files that are read from now on names the columns; 0 for none."""
    global _default_header_line
    _default_header_line = checked_header_line(line)


def default_header_line() -> int | None:
    return _default_header_line


def checked_header_line(line: int | None) -> int | None:
    if line is not None and not 0 <= line <= sys.maxsize:
        raise OptionError(f"The header line counts from 1, with 0 for none. It cannot be {line}.")
    return line


def extension(path: PathLike) -> str:
    """The format's extension in lower case: `.arff` for `Iris.ARFF.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


@contextlib.contextmanager
def open_blocks(path: PathLike, encoding: str | None = None) -> Iterator[Iterator[bytes]]:
    """The blocks of a file, which may be gzipped."""
    try:
        stream = Path(path).open("rb")  # noqa: SIM115 (only the opening is guarded)
    except OSError as error:
        raise DataError(_cannot_open(Path(path), error)) from None
    with stream:
        is_packed = stream.peek(2).startswith(_GZIP_MAGIC)
        yield _blocks(_unpacked_chunks(stream) if is_packed else _chunks(stream), encoding)


def is_stream(path: PathLike) -> bool:
    """Whether the name stands for a pipe or an open stream, which can be read only once."""
    file = Path(path)
    return file.is_fifo() or file.is_char_device() or descriptor_of(path) is not None


def rereadable(path: PathLike, encoding: str | None) -> Opener:
    if not is_stream(path):
        return lambda: open_blocks(path, encoding)
    with open_blocks(path, encoding) as blocks:
        try:
            kept = list(blocks)
        except (DataError, LimitError) as error:
            raise type(error)(f"{os.fspath(path)}: {error}") from None
    return lambda: contextlib.nullcontext(kept)


def first_block(opener: Opener) -> bytes:
    """Nothing if it is faulty: the real reading reports that, with its line."""
    with opener() as blocks, contextlib.suppress(WekalikeError):
        return next(iter(blocks), b"")
    return b""


def is_arff(start: bytes) -> bool:
    """ARFF declares itself with its first word, whatever the file is called."""
    return _ARFF_START.match(start) is not None


def stream_blocks(stream: BinaryIO, encoding: str | None = None) -> Iterator[bytes]:
    return _blocks(_chunks(stream), encoding)


def _cannot_open(path: Path, error: OSError) -> str:
    if path.is_dir():
        return f"{path} is a folder. Name a data file in it."
    if not isinstance(error, FileNotFoundError):
        return f"Cannot read {path}: {error.strerror}."
    return missing_file_text(path)


def _codec_name(name: str) -> str:
    try:
        "".encode(name)  # Unlike the look-up, this refuses codecs that are not for text.
        return codecs.lookup(name).name
    except (LookupError, UnicodeError):
        raise OptionError(
            f"There is no encoding named {name!r}. Common ones are utf-8, latin-1 and cp1252."
        ) from None


def _chunks(stream: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: stream.read(CHUNK_BYTES), b"")


def _unpacked_chunks(stream: BinaryIO) -> Iterator[bytes]:
    import gzip
    import zlib

    size = 0
    try:
        for chunk in _chunks(cast(BinaryIO, gzip.GzipFile(fileobj=stream, mode="rb"))):
            size += len(chunk)
            if size > (most := _most_unpacked_bytes(stream)):
                raise LimitError(
                    f"The file unpacks to more than {most:,} bytes. "
                    "If that is as it should be, unpack it first."
                )
            yield chunk
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        fault = "cut short" if isinstance(error, EOFError) else "damaged"
        raise DataError(f"The gzip file is {fault}, here or further on. Get a new copy.") from None


def _most_unpacked_bytes(stream: BinaryIO) -> int:
    """For what has been read so far, so that endless repeats are refused in seconds."""
    if not stream.seekable():
        return limits.MAX_DECOMPRESSED_BYTES
    plausible = max(limits.MAX_PACKING_RATIO * stream.tell(), limits.ALWAYS_UNPACKED_BYTES)
    return min(plausible, limits.MAX_DECOMPRESSED_BYTES)


def _blocks(chunks: Iterator[bytes], encoding: str | None) -> Iterator[bytes]:
    return _whole_lines(_as_utf8(chunks, _codec_name(encoding) if encoding else _default_encoding))


def _as_utf8(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    """A byte-order mark declares the encoding. Nothing is guessed from the text."""
    head = next(chunks, b"")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and encoding != "utf-32":
        encoding = "utf-16"
    if encoding == "utf-8" or head.startswith(codecs.BOM_UTF8):
        if 0 in head[:_SIGNATURE_BYTES]:
            raise DataError(
                "The file is binary, or UTF-16 without a byte-order mark. Save it as ARFF or CSV "
                "in UTF-8, or name its encoding, as in --encoding utf-16-le."
            )
        # Unchecked, since the readers decode what they keep and a comment may hold any bytes.
        yield from chain([head.removeprefix(codecs.BOM_UTF8)], chunks)
        return
    try:
        yield from map(str.encode, codecs.iterdecode(chain([head], chunks), encoding))
    except UnicodeError:
        raise DataError(
            f"The text is not valid {encoding}, here or further on. "
            "Name the right encoding with --encoding."
        ) from None


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Cut at line ends, never between CR and LF, and end the last line if it is left open."""
    open_line: list[bytes | memoryview] = []
    open_size = 0
    for chunk in chunks:
        cut = 1 + max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1))
        if cut:
            yield b"".join([*open_line, memoryview(chunk)[:cut]])
            open_line, open_size = [], 0
        open_line.append(chunk[cut:])
        open_size += len(chunk) - cut
        if open_size > limits.MAX_LINE_BYTES:
            raise LimitError(f"The line is longer than {limits.MAX_LINE_BYTES:,} bytes.")
    if open_size:
        yield b"".join([*open_line, b"\n"])
