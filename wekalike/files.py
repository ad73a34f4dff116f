"""Writing a file so that a failure leaves the old one as it was."""

import contextlib
import itertools
import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, TypeAlias

from wekalike.errors import OptionError

PathLike: TypeAlias = str | os.PathLike[str]

_unfinished: set[Path] = set()


class _TrialEndedError(Exception):
    """Abandons a write that was only a trial."""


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
        raise


def write_text(path: PathLike, text: str) -> None:
    """Replace `path` atomically with UTF-8 text."""
    with atomic_write(path) as stream:
        stream.write(text.encode())


def check_writable(path: PathLike) -> None:
    """Raise now what `atomic_write` would raise once the work is done. Nothing is changed."""
    if Path(path).exists() and not (Path(path).is_file() or Path(path).is_dir()):
        return  # Opening a pipe would signal its end to the reader.
    with contextlib.suppress(_TrialEndedError), atomic_write(path):
        raise _TrialEndedError


def refuse_overwriting(
    outputs: Iterable[PathLike | None], inputs: Sequence[PathLike | None]
) -> None:
    """Refuse, before any work, to put a result in the place of a file that it is made from."""
    for output, source in itertools.product(filter(None, outputs), filter(None, inputs)):
        if Path(output).is_file() and Path(source).exists() and Path(output).samefile(source):
            raise OptionError(f"{output} is an input of this run. Write to another file.")


def discard_unfinished() -> None:
    """Remove the drafts of all threads, for a process that is about to exit without unwinding."""
    for draft in list(_unfinished):
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _open_replacement(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced, and has no content to protect.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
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
