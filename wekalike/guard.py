"""The guard over a run's files: no output replaces an input, or another output.

A command declares the paths that its user named, which brings the refusal before the work. One
that declares nothing is guarded all the same: Python reports every file that is opened, and each
write is checked against what has been read.
"""

import contextlib
import functools
import os
import stat
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from wekalike.errors import OptionError

PathLike: TypeAlias = str | os.PathLike[str]

_MOST_LINKS = 40


class FileUse(NamedTuple):
    """A path that the user named, and what for."""

    path: PathLike
    label: str
    """What messages call it, such as `-t`."""
    is_output: bool = False
    replaces: str | None = None
    """The label of the one input that this output may replace."""


class _Run:
    """The files of one run, each under a key that all of its names share."""

    def __init__(self) -> None:
        self.named: dict[Hashable, list[FileUse]] = defaultdict(list)
        self.read: set[Hashable] = set()
        self.own_folders: list[Path] = []

    def declare(self, use: FileUse) -> None:
        if (key := _key(use.path)) is None:
            return
        others = self.named[key]
        for other in others:
            _refuse_clash(use, other)
            _refuse_clash(other, use)
        if use.is_output and key in self.read and not others:
            raise _replaces_input(use.path)
        others.append(use)

    def note_read(self, path: PathLike) -> None:
        if not os.path.isfile(path):  # noqa: PTH113 (this runs for every import, and never raises)
            return
        uses = self.named.get(key := _key(path))
        if uses and all(use.is_output for use in uses):
            raise _replaces_input(path)
        self.read.add(key)

    def check_write(self, path: PathLike) -> None:
        key = _key(path)
        uses = self.named.get(key, [])
        if any(use.is_output for use in uses):
            return
        if not uses and any(map(_real(path).is_relative_to, self.own_folders)):
            return
        # A file that one option names and nobody has read is that option's own to write.
        if key in self.read or len(uses) > 1:
            raise _replaces_input(path)


_current: _Run | None = None


@contextlib.contextmanager
def guarded_run() -> Iterator[None]:
    """Guard all that this process reads and writes, on any thread, as one run."""
    global _current
    _watch_opened_files()
    outer, _current = _current, _Run()
    try:
        yield
    finally:
        _current = outer


def declare(uses: Iterable[FileUse]) -> None:
    """Refuse outputs that would replace a file of the run. Outside one, only these uses count."""
    run = _current or _Run()
    for use in sorted(uses, key=lambda use: use.is_output):
        run.declare(use)
        if use.is_output and (key := _key(use.path)) and key == _standard_output_key():
            raise OptionError(
                f"{use.path} is both the output of {use.label} and standard output. "
                "Give each its own file."
            )


def declare_own_folder(folder: PathLike) -> None:
    """Let the run rewrite the records that it keeps here. Declared files are still guarded."""
    if _current:
        _current.own_folders.append(_real(folder))


def check_write(path: PathLike) -> None:
    if _current:
        _current.check_write(path)


def descriptor_of(path: PathLike) -> int | None:
    """The open stream that a name such as /dev/stdout stands for."""
    link, streams = Path(path), _real("/dev/fd")
    for _ in range(_MOST_LINKS):
        if link.name.isdecimal() and _real(link.parent) == streams:
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None


def _real(path: PathLike) -> Path:
    return Path(os.path.realpath(path))


def _key(path: PathLike) -> Hashable | None:
    """None for a pipe, a device or a folder, which have no content to lose."""
    try:
        return _file_key(Path(path).stat())
    except OSError:
        return os.path.normcase(_real(path))


def _file_key(status: os.stat_result) -> Hashable | None:
    """With the time, since a new file may get the number of one that was replaced."""
    is_file = stat.S_ISREG(status.st_mode)
    return (status.st_dev, status.st_ino, status.st_mtime_ns) if is_file else None


def _standard_output_key() -> Hashable | None:
    try:
        return _file_key(os.fstat(sys.stdout.fileno())) if _current else None
    except (OSError, ValueError):
        return None


def _refuse_clash(output: FileUse, other: FileUse) -> None:
    if not output.is_output:
        return
    if other.is_output:
        raise OptionError(
            f"{other.label} and {output.label} both write {output.path}. Give each its own file."
        )
    if other.label != output.replaces:
        raise OptionError(
            f"{output.path} is an input of this run, and {output.label} would replace it. "
            "Write to another file."
        )


def _replaces_input(path: PathLike) -> OptionError:
    return OptionError(f"{path} is an input of this run. Write to another file.")


@functools.cache
def _watch_opened_files() -> None:
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or _current is None or isinstance(arguments[0], int):
        return
    path, flags = os.fsdecode(arguments[0]), arguments[2]
    if not flags & (os.O_WRONLY | os.O_RDWR):
        _current.note_read(path)
    elif flags & os.O_TRUNC and _key(path) in _current.named:
        _current.check_write(path)  # Unnamed files include the caches that libraries rewrite.
