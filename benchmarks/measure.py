"""Timing one whole command."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

WEKALIKE = [str(Path(sys.executable).with_name("wekalike"))]


class Measured(NamedTuple):
    seconds: float
    peak_megabytes: float
    output: str


def measure(command: list[str], folder: Path, *, within: float = 3, most_runs: int = 5) -> Measured:
    """The fastest of as many runs as start within a few seconds; a slow command runs once."""
    runs = [_run_once(command, folder)]
    while len(runs) < most_runs and sum(run.seconds for run in runs) < within:
        runs.append(_run_once(command, folder))
    return min(runs)


def table_row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def print_head(*titles: str) -> None:
    print(table_row(*titles), table_row("---", *["--:"] * (len(titles) - 1)), sep="\n")


def _run_once(command: list[str], folder: Path) -> Measured:
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            err.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{err.read().decode()[-2000:]}")
        out.seek(0)
        return Measured(seconds, usage.ru_maxrss / 1024, out.read().decode())
