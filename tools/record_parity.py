"""Record what real WEKA prints for the cases in tests/parity/cases.

    WEKA="java -cp weka.jar" python -m tools.record_parity [--again] [GROUP...]

Only new cases are run, unless --again is given.
"""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from tools.programs import copy_bundled_data, run_weka, without_timings

SUITE = Path(__file__).parent.parent / "tests" / "parity"
_CASE_MARK = "#### "


def groups() -> list[str]:
    return sorted(path.stem for path in (SUITE / "cases").glob("*.txt"))


def cases(group: str) -> list[str]:
    lines = (SUITE / "cases" / f"{group}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def recorded(group: str) -> dict[str, str]:
    """WEKA's output by case. In the file each output follows a line that holds its case."""
    path = SUITE / "recorded" / f"{group}.txt"
    text = path.read_bytes().decode() if path.exists() else ""
    entries = (entry.partition("\n") for entry in text.split(f"\n{_CASE_MARK}")[1:])
    return {case: output for case, _, output in entries}


def record(group: str, folder: Path, *, again: bool) -> None:
    known = {} if again else recorded(group)
    for case in cases(group):
        if case not in known:
            output = run_weka(shlex.split(case), folder)
            if not output.out.strip():
                sys.exit(f"WEKA prints nothing for: {case}\n{output.err[:1000]}")
            known[case] = without_timings(output.out)
    text = "".join(f"\n{_CASE_MARK}{case}\n{known[case]}" for case in cases(group))
    (SUITE / "recorded" / f"{group}.txt").write_bytes(text.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*")
    parser.add_argument("--again", action="store_true", help="also rerun the recorded cases")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        copy_bundled_data(Path(folder))
        for group in arguments.groups or groups():
            record(group, Path(folder), again=arguments.again)


if __name__ == "__main__":
    main()
