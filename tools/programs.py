"""Running one command line through real WEKA or through wekalike, and comparing the output."""

import contextlib
import difflib
import io
import math
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tools.result_tables import without_clock_columns
from wekalike.cli.run import run

BUNDLED = Path(__file__).parent.parent / "arff_data"

_TIMING = re.compile(r"^((?:Time taken|Elapsed time)[^:\n]*:).*$", re.MULTILINE)
_LONG_NUMBER = re.compile(r"(-?\d+\.\d{10,}(?:E-?\d+)?)")


class Output(NamedTuple):
    status: int
    out: str
    err: str


def weka_command() -> list[str]:
    """How to start WEKA 3.9.7, such as `java -cp weka.jar`; it comes from $WEKA."""
    if not os.environ.get("WEKA"):
        sys.exit('Set WEKA to the command that starts WEKA 3.9.7, such as "java -cp weka.jar".')
    return shlex.split(os.environ["WEKA"])


def run_weka(words: list[str], folder: Path, timeout: float = 300) -> Output:
    done = subprocess.run(
        [*weka_command(), *words],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=timeout,
    )
    return Output(done.returncode, done.stdout.decode(), done.stderr.decode(errors="replace"))


def run_wekalike(words: list[str], folder: Path) -> Output:
    """In this process, which saves the start-up."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n"), io.StringIO()
    with contextlib.chdir(folder), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = run(words)
    return Output(status, out.detach().getvalue().decode(), err.getvalue())


def copy_bundled_data(folder: Path) -> None:
    for path in BUNDLED.glob("*.arff"):
        (folder / path.name).write_bytes(path.read_bytes())


def without_timings(text: str) -> str:
    return without_clock_columns(_TIMING.sub(r"\1", text))


def difference(expected: str, actual: str, tolerance: float = 1e-6) -> str:
    """A diff, or "" if only timings and the last digits of very long numbers differ."""
    expected, actual = without_timings(expected), without_timings(actual)
    wanted, got = _LONG_NUMBER.split(expected), _LONG_NUMBER.split(actual)
    if wanted[::2] == got[::2] and all(
        math.isclose(float(ours), float(theirs), rel_tol=tolerance, abs_tol=tolerance / 1000)
        for ours, theirs in zip(got[1::2], wanted[1::2], strict=True)
    ):
        return ""
    lines = (expected.splitlines(keepends=True), actual.splitlines(keepends=True))
    return "".join(list(difflib.unified_diff(*lines, "WEKA", "wekalike", n=1))[:30])
