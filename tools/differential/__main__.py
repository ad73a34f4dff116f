"""Runs the cases. A case that differs leaves its files behind, and prints its command."""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tools import differential
from tools.differential.draw import Draw, Family, all_families
from tools.differential.general import general_options, listing
from tools.programs import difference, run_weka, run_wekalike

_WEKA_SECONDS = 60
_PROGRESS = re.compile(r"^Iteration: .*", re.M)
_RELATIVE_ERROR = re.compile(r"^Root relative squared error +([\d.]+)", re.M)
_LEARNT_NOTHING = 99  # percent


def has_corrected_figures(report: str, draw: Draw) -> bool:
    """Whether a classifier's report has figures that docs/differences.md corrects."""
    if "UnClassified Instances" in report:
        return True
    if "=== Confusion Matrix ===" in report:
        return draw.data.has_fractional_weights
    # The correlation of all but constant predictions cancels in WEKA.
    return any(float(error) >= _LEARNT_NOTHING for error in _RELATIVE_ERROR.findall(report))


def run_case(family: Family, seed: str, members: list[Family]) -> str:
    draw = Draw.for_case(family, seed, members)
    general = general_options(draw) if family.is_classifier else []
    words = [family.name, *general, *family.generate(draw)]
    folder = Path(tempfile.mkdtemp(prefix="differential-"))
    draw.data.write(folder)
    try:
        verdict, details = compare(words, folder, draw)
    except subprocess.TimeoutExpired:
        verdict, details = "WEKA does not end", ""
    except Exception:
        verdict, details = "differs", traceback.format_exc()
    if verdict == "differs":
        print(f"DIFFERS in {folder}:\n{shlex.join(words)}\n{details}\n", flush=True)
    else:
        shutil.rmtree(folder)
    return verdict


def compare(words: list[str], folder: Path, draw: Draw) -> tuple[str, str]:
    ours = run_wekalike(words, folder)
    if has_corrected_figures(ours.out, draw):  # Then every prediction is compared instead.
        words[1:1] = listing(draw)
        ours = run_wekalike(words, folder)
    weka = run_weka(words, folder, _WEKA_SECONDS)
    if not _PROGRESS.sub("", weka.out).strip():
        return "both refuse" if ours.status else "only WEKA fails", ""
    details = difference(weka.out, ours.out)
    return ("differs", ours.err + details) if details else ("same", "")


def named(wanted: str | None, candidates: list[Family]) -> list[Family]:
    if wanted is None:
        return candidates
    endings = tuple(f".{name}" for name in wanted.split(","))
    return [family for family in candidates if family.name.endswith(endings)]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=differential.__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", help="these schemes, separated by commas")
    parser.add_argument("--members", help="nest only these classifiers")
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    families = all_families()
    chosen = named(arguments.only, families)
    members = named(arguments.members, [family for family in families if family.as_member])
    if not chosen:
        parser.error(f"no family is named {arguments.only}")
    verdicts = Counter(
        run_case(chosen[number % len(chosen)], f"{arguments.seed}/{number}", members)
        for number in range(arguments.cases)
    )
    print(", ".join(f"{verdict}: {count}" for verdict, count in verdicts.most_common()))
    return int(verdicts["differs"] > 0)


if __name__ == "__main__":
    sys.exit(main())
