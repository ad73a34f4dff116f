"""Writing a file by its name, so that a failure leaves the old one as it was."""

import contextlib
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO, cast

from wekalike.guard import FileUse, check_write, declare, descriptor_of
from wekalike.guard import PathLike as PathLike

_unfinished: set[Path] = set()


class _TrialEndedError(Exception):
    """Abandons a write that was only a trial."""


class _Sequential(io.FileIO):
    """Has no position. Windows' NUL claims one that stays 0, which misleads `zipfile`."""

    def seekable(self) -> bool:
        return False

    def tell(self) -> int:
        raise io.UnsupportedOperation("tell")


@contextlib.contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes replace `path` only if the block ends without an error."""
    try:
        with _open_replacement(Path(path)) as stream:
            yield stream
    except OSError as error:
        # The user knows the file by its own name, not by that of the draft.
        if error.filename is None or str(error.filename).endswith(".part"):
            error.filename, error.filename2 = os.fspath(path), None
        if sys.platform == "win32" and isinstance(error, PermissionError) and Path(path).is_file():
            error.strerror = "It is read-only, or open in another program. Close it there"
        raise


@contextlib.contextmanager
def open_output(path: PathLike, *, compress: bool = False) -> Iterator[BinaryIO]:
    """Open a file to replace atomically. It is gzipped if asked, or if its name ends in `.gz`."""
    with atomic_write(path) as stream, _packed(stream, path, compress=compress) as packed:
        yield packed


@contextlib.contextmanager
def open_log(path: PathLike) -> Iterator[BinaryIO]:
    """`open_output` for rows that come slowly: what was written stays, even if the run fails."""
    check_write(path)
    with _open_in_place(Path(path)) as stream, _packed(stream, path) as packed:
        yield packed


def write_text(path: PathLike, text: str) -> None:
    """Replace `path` atomically with UTF-8 text; gzipped if the name ends in `.gz`."""
    with open_output(path) as stream:
        stream.write(utf8(text))


def utf8(text: str) -> bytes:
    """Text may quote a file's name, whose bytes need not be Unicode. Those are written escaped."""
    return text.encode(errors="backslashreplace")


def declare_files(uses: Iterable[FileUse]) -> None:
    """Refuse, before any work, an output that cannot be written or would replace another file."""
    files = [use for use in uses if not (use.is_output and descriptor_of(use.path) is not None)]
    declare(files)
    for use in files:
        if use.is_output:
            check_writable(use.path)


def declare_paths(
    *, inputs: Iterable[PathLike | None], outputs: Mapping[str, PathLike | list[Path] | None]
) -> None:
    """`declare_files` for a command that is no scheme. The outputs are keyed by their options."""
    uses = [FileUse(path, "an input") for path in inputs if path]
    for label, given in outputs.items():
        paths = given if isinstance(given, list) else [given]
        uses += [FileUse(path, label, is_output=True) for path in paths if path]
    declare_files(uses)


def check_writable(path: PathLike) -> None:
    """Raise now what `atomic_write` would raise once the work is done. Nothing is changed."""
    if is_stream(path):
        return  # Opening a pipe would signal its end to the reader.
    with contextlib.suppress(_TrialEndedError), atomic_write(path):
        raise _TrialEndedError


def is_stream(path: PathLike) -> bool:
    """Whether this is a pipe, a device or an open descriptor, none of which can be replaced."""
    file = Path(path)
    is_special = file.exists() and not (file.is_file() or file.is_dir())
    return is_special or descriptor_of(path) is not None


def discard_unfinished() -> None:
    """Remove the drafts of all threads, for a process that is about to exit without unwinding."""
    for draft in list(_unfinished):
        with contextlib.suppress(OSError):  # Windows cannot remove a file that is open.
            draft.unlink()


@contextlib.contextmanager
def _open_replacement(path: Path) -> Iterator[BinaryIO]:
    if is_stream(path) or path.is_dir():
        with _open_in_place(path) as stream:
            yield stream
        return
    check_write(path)
    target = Path(os.path.realpath(path))  # `resolve` raises no OSError on a loop of links.
    draft = target.with_name(f".{target.name[:64]}.{os.urandom(4).hex()}.part")
    _unfinished.add(draft)
    try:
        with draft.open("xb") as stream:
            if target.exists():
                target.open("ab").close()  # A write-protected file stays protected.
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
        _unfinished.discard(draft)


def _open_in_place(path: Path) -> BinaryIO:
    if (descriptor := descriptor_of(path)) is None:
        return io.BufferedWriter(_Sequential(path, "w"))
    # Opened anew by its name, a file that the shell appends to would be emptied.
    sys.stdout.flush()
    return os.fdopen(descriptor, "wb", closefd=False)


def _packed(
    stream: BinaryIO, path: PathLike, *, compress: bool = False
) -> contextlib.AbstractContextManager[BinaryIO]:
    if not compress and Path(path).suffix.lower() != ".gz":
        return contextlib.nullcontext(stream)
    import gzip

    # With no name and no time in it, the same data gives the same bytes.
    return cast(BinaryIO, gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0))
