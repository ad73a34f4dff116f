"""Timing one whole command."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from tools.programs import difference, weka_command

WEKALIKE = [str(Path(sys.executable).with_name("wekalike"))]
SIDE_BY_SIDE_TITLES = ("WEKA, s", "wekalike, s", "Ratio", "WEKA, MB", "wekalike, MB", "Share")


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


def side_by_side(words: list[str], folder: Path) -> tuple[Measured, list[str]]:
    """Run both programs, which must print the same. Returns our run, and cells for the titles."""
    ours = measure([*WEKALIKE, *words], folder)
    weka = measure([*weka_command(), *words], folder)
    require_same_report(words, weka, ours)
    return ours, [
        f"{weka.seconds:.1f}",
        f"{ours.seconds:.1f}",
        f"{weka.seconds / ours.seconds:.1f}",
        f"{weka.peak_megabytes:,.0f}",
        f"{ours.peak_megabytes:,.0f}",
        f"{ours.peak_megabytes / weka.peak_megabytes:.2f}",
    ]


def require_same_report(words: list[str], weka: Measured, ours: Measured) -> None:
    if diff := difference(weka.output, ours.output):
        sys.exit(f"{shlex.join(words)} does not print WEKA's report:\n{diff}")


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
