"""Let WEKA save small models, and record what it prints for them, for the tests to compare with.

    WEKA="java -cp weka.jar" python -m tools.java_models [GROUP...]

Each line of tests/store/java/GROUP/cases.txt is a name and a training command on a bundled set.
A model that exists is kept, so one that an older WEKA saved can lie among the others.
"""

import gzip
import shlex
import sys
import tempfile
from pathlib import Path

from tools.programs import copy_bundled_data, run_weka, without_timings

FOLDER = Path(__file__).parent.parent / "tests" / "store" / "java"


def cases(group: str) -> dict[str, list[str]]:
    lines = (FOLDER / group / "cases.txt").read_text(encoding="utf-8").splitlines()
    words = (shlex.split(line, comments=True) for line in lines)
    return {each[0]: each[1:] for each in words if each}


def groups() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/cases.txt"))


def uses(words: list[str], model: Path) -> list[list[str]]:
    """The commands that print a saved model's text, and its predictions for its training file."""
    loading = [words[0], "-l", str(model), "-T", words[words.index("-t") + 1]]
    if "-c" in words:  # WEKA does not take the class from the model.
        loading += words[words.index("-c") :][:2]
    return [[*loading, "-no-predictions"], [*loading, "-p", "0", "-distribution"]]


def comparable(report: str, listing: str) -> str:
    text = report.partition("=== Classifier model")[2].partition("Time taken")[0]
    return without_timings(text + listing)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        copy_bundled_data(folder := Path(name))
        for group in sys.argv[1:] or groups():
            for case, words in cases(group).items():
                if not (model := FOLDER / group / f"{case}.model.gz").exists():
                    run_weka([words[0], "-no-cv", "-d", str(model), *words[1:]], folder)
                if not (record := model.with_name(f"{case}.txt.gz")).exists():
                    outputs = [run_weka(use, folder) for use in uses(words, model)]
                    if not all(output.out.strip() for output in outputs):
                        sys.exit(f"WEKA printed nothing for {case}: {outputs[-1].err[:300]}")
                    printed = comparable(*(output.out for output in outputs))
                    record.write_bytes(gzip.compress(printed.encode(), mtime=0))


if __name__ == "__main__":
    main()
