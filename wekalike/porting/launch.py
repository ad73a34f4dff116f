"""Handing this process over to a script, or to the real Java.

The process is replaced, so status and signals are the program's own, and nothing needs cleaning up.
Windows cannot do that, so there this process waits and passes the status on.
"""

import errno
import os
import shlex
import shutil
import signal
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from wekalike.discovery import dropins
from wekalike.parallel import thread_count

STAND_IN_HOME = Path(__file__).resolve().parent / "home"
_STAND_IN_FOLDER = STAND_IN_HOME / "bin"
_INTERPRETERS = {".py": sys.executable, ".pl": "perl", ".rb": "ruby", ".php": "php"}
_NOT_RUNNABLE, _NOT_FOUND = 126, 127


def become_script(command: list[str]) -> NoReturn:
    """Run a command whose `java` is the stand-in."""
    if sys.platform == "win32":
        from wekalike.porting.windows import stand_in_folder

        with stand_in_folder(Path(*_STAND_IN_FOLDER.parts[-4:])) as folder:
            _become_script(command, folder)
    _become_script(command, _STAND_IN_FOLDER)


def _become_script(command: list[str], stand_ins: Path) -> NoReturn:
    environment = {
        "JAVA_HOME": str(stand_ins.parent),  # only where there is no real one
        **os.environ,
        "PATH": os.pathsep.join([str(stand_ins), *os.get_exec_path()]),
        "WEKALIKE_PYTHON": sys.executable,
        "WEKALIKE_THREADS": str(thread_count()),
        dropins.VARIABLE: os.pathsep.join(map(str, dropins.plugin_folders())),
    }
    script = Path(command[0])
    if script.is_file() and not _is_program(command[0], environment["PATH"]):
        command = [*_interpreter(script), *command]
    become(command, environment)


def _is_program(name: str, search_path: str) -> bool:
    found = shutil.which(name, path=search_path)
    if sys.platform == "win32":
        from wekalike.porting.windows import PROGRAM_ENDINGS

        return (found or "").lower().endswith(PROGRAM_ENDINGS)
    return found is not None


def real_java() -> str | None:
    """The first `java` on the PATH that is no stand-in, of this installation or of another."""
    for folder in os.get_exec_path():
        is_stand_in = Path(folder).resolve().parts[-4:] == _STAND_IN_FOLDER.parts[-4:]
        if not is_stand_in and (java := shutil.which("java", path=folder or os.curdir)):
            return java
    return None


def become(command: list[str], environment: Mapping[str, str]) -> NoReturn:
    try:
        if sys.platform == "win32":
            from wekalike.porting.windows import run_to_end

            sys.exit(run_to_end(command, environment))
        # Python ignores these two, and the new program would inherit that.
        for number in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(number, signal.SIG_DFL)
        os.execvpe(command[0], command, environment)
    except OSError as error:
        # As in a shell: a file without a #! line is a script.
        if error.errno == errno.ENOEXEC and sys.platform != "win32":
            path = shutil.which(command[0], path=environment.get("PATH")) or command[0]
            become([*_interpreter(Path(path)), path, *command[1:]], environment)
        print(f"wekalike: Cannot run {command[0]}: {error.strerror}.", file=sys.stderr)
        sys.exit(_NOT_FOUND if error.errno == errno.ENOENT else _NOT_RUNNABLE)


def _interpreter(script: Path) -> list[str]:
    if sys.platform == "win32":  # A #! line names a path that Windows does not have.
        return [_INTERPRETERS.get(script.suffix.lower(), "sh")]
    with script.open(encoding="utf-8-sig", errors="replace") as lines:
        first_line = lines.readline(1000)
    if first_line.startswith("#!"):
        return shlex.split(first_line[2:])
    return [_INTERPRETERS.get(script.suffix, "/bin/sh")]
