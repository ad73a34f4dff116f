"""One command line: its global options, and its errors turned into a message and a status."""

import contextlib
import errno
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from wekalike.cli.dispatch import dispatch
from wekalike.discovery.sources import set_plugin_folders
from wekalike.errors import OptionError, WekalikeError, WekalikeWarning
from wekalike.formats import set_default_encoding, set_default_header_line
from wekalike.formats.locating import missing_file_text
from wekalike.guard import guarded_run
from wekalike.options.codecs import INTEGER
from wekalike.options.option import Option
from wekalike.parallel import set_threads
from wekalike.scheme.parsing import read_value

_FAILED, _MISUSED, _PIPE_CLOSED = 1, 2, 141


def run(words: list[str]) -> int:
    """Run a command line and return its exit status."""
    try:
        with _warnings_as_lines(), guarded_run():
            if words[:1] == ["java"]:
                from wekalike.cli.java import weka_words_or_java

                words = weka_words_or_java(words[1:])
            status = dispatch(_apply_global_options(words))
            sys.stdout.flush()
    except WekalikeError as error:
        return _fail(str(error), _MISUSED if isinstance(error, OptionError) else _FAILED)
    except OSError as error:
        if _is_closed_pipe(error):
            _drop_pending_output()
            return _PIPE_CLOSED
        if error.filename is None:
            _drop_pending_output()
        if error.errno == errno.EBADF and error.filename is None:
            return _fail("Standard input or output is closed, and this run needs it.", _FAILED)
        return _fail(_file_error_text(error), _FAILED)
    except MemoryError:
        return _fail("Out of memory. Try fewer threads (--threads 1), or less data.", _FAILED)
    return status


def _file_error_text(error: OSError) -> str:
    if error.filename is None:
        return f"{error.strerror or error}."
    path = Path(str(error.filename))
    if isinstance(error, FileNotFoundError):
        if path.parent.is_dir():
            return missing_file_text(path)
        return f"Cannot open {error.filename}: there is no folder {path.parent}."
    if isinstance(error, IsADirectoryError):
        return f"{error.filename} is a folder. Name a file in it."
    return f"{error.filename}: {error.strerror or error}."


def _is_closed_pipe(error: OSError) -> bool:
    is_unnamed_einval = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_unnamed_einval)


def _apply_global_options(words: list[str]) -> list[str]:
    given: dict[str, list[str]] = {
        name: [] for name in ("--threads", "--plugins", "--encoding", "--header-line")
    }
    others: list[str] = []
    remaining = iter(words)
    for word in remaining:
        name, equals, value = word.partition("=")
        if name not in given or others[:1] == ["exec"]:  # Words behind `exec` are the script's.
            others.append(word)
        elif value := value if equals else next(remaining, ""):
            given[name].append(value)
        else:
            raise OptionError(f"{name} needs a value.")
    set_threads(_last_number("--threads", given["--threads"], least=1))
    set_plugin_folders(given["--plugins"])
    set_default_encoding(given["--encoding"][-1] if given["--encoding"] else None)
    set_default_header_line(_last_number("--header-line", given["--header-line"], least=0))
    return others


def _last_number(flag: str, values: list[str], *, least: int) -> int | None:
    return read_value(Option(flag, "", min=least), INTEGER, values[-1]) if values else None


@contextlib.contextmanager
def _warnings_as_lines() -> Iterator[None]:
    shown: set[str] = set()

    def show(message: Warning | str, *_: object, **__: object) -> None:
        if str(message) not in shown:
            shown.add(str(message))
            print(f"wekalike: warning: {message}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.simplefilter("always", WekalikeWarning)
        warnings.showwarning = show
        yield


def _fail(message: str, status: int) -> int:
    print(f"wekalike: {message}", file=sys.stderr)
    return status


def _drop_pending_output() -> None:
    """Python would flush stdout again on exit, and report the same failure with a traceback."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
