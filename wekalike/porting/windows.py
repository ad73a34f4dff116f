"""Running a script on Windows, where no process can replace itself."""

import contextlib
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

PROGRAM_ENDINGS = (".exe", ".com", ".bat", ".cmd")
_STAND_IN = """import sys
from %(module)s import %(func)s
sys.argv.insert(1, "java")
sys.exit(%(func)s())
"""


@contextlib.contextmanager
def stand_in_folder(ending: Path) -> Iterator[Path]:
    """A folder with a `java.exe`. A batch file that called a `java.bat` would never resume."""
    from distlib.scripts import ScriptMaker

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root:
        folder = Path(root, ending)
        folder.mkdir(parents=True)
        maker = ScriptMaker(None, str(folder))
        maker.variants, maker.script_template = {""}, _STAND_IN
        maker.make("java = wekalike.cli:main")
        yield folder


def run_to_end(command: list[str], environment: Mapping[str, str]) -> int:
    # The console sends Ctrl-C to the child too, whose status then tells what came of it.
    signal.signal(signal.SIGINT, lambda *_: None)
    program = shutil.which(command[0], path=environment.get("PATH")) or command[0]
    status = subprocess.call([str(Path(program)), *command[1:]], env=environment)
    return status - 2**32 if status >= 2**31 else status  # sys.exit takes a signed number.
