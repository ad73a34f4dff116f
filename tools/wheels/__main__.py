"""The command line. Words that it does not know go to pytest, in place of the default tests."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.wheels.build import CHECKOUT, build_wheel, export_last_commit
from tools.wheels.platforms import PLATFORMS

MAIN_JOB = ["-m", "wekalike", "-t", "arff_data/diabetes.arff", "-W", "Bagging", "--", "MLP"]
# No package folder is among these, so Python can import only what the wheel installed.
TEST_SOURCES = ("tests", "tools", "docs", "arff_data", "benchmarks")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.wheels", description=__doc__)
    parser.add_argument("platform", choices=PLATFORMS)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "wekalike-wheels"))
    parser.add_argument("--jobs", type=int, default=2, help="compilers at a time")
    parser.add_argument("--build-only", action="store_true")
    arguments, tests = parser.parse_known_args()
    work = arguments.work.resolve()
    platform, source = PLATFORMS[arguments.platform](work), work / "source"

    export_last_commit(source)
    if not platform.prefix.exists():
        platform.install_python()
    wheel = build_wheel(platform, source, arguments.jobs)
    (CHECKOUT / "dist").mkdir(exist_ok=True)
    print(shutil.copy(wheel, CHECKOUT / "dist"), flush=True)
    if arguments.build_only:
        return 0

    platform.install_for_tests(wheel)
    with tempfile.TemporaryDirectory(dir=work) as folder, platform.python() as python:
        for name in TEST_SOURCES:
            shutil.copytree(source / name, Path(folder, name))
        for path in (source / "pyproject.toml", *source.glob("*.md")):
            shutil.copy(path, folder)
        pytest = ["-m", "pytest", "--quiet", *(tests or platform.default_tests)]
        return _run([*python, *MAIN_JOB], folder) or _run([*python, *pytest], folder)


def _run(command: list[str | Path], folder: str) -> int:
    """Through pipes, the only streams that Python accepts under Wine."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=folder, **pipes) as process:
        process.stdin.close()
        while text := process.stdout.read1():
            sys.stdout.buffer.write(text)
            sys.stdout.flush()
    return process.returncode


if __name__ == "__main__":
    sys.exit(main())
