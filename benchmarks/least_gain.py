"""Every classifier of WEKA's on every data set, to find the runs in which we gain least.

    WEKA="java -cp weka.jar" python -m benchmarks.least_gain DATA_FOLDER [SCHEME...]

Each has its default options. WEKA is stopped once it has taken 1.5 times as long as we did, and
only the runs that it finishes before that are listed. We are stopped after 20 s, so a run that
both programs leave unfinished is not compared.
"""

import subprocess
import sys
import time
from pathlib import Path

from benchmarks.measure import WEKALIKE, measure, print_head, table_row
from tools.differential.draw import all_families
from tools.programs import weka_command

LISTED_BELOW = 1.5
_OUR_PATIENCE_SECONDS = 20


def seconds_within(command: list[str], folder: Path, limit: float) -> float | None:
    """The limit if the command has not ended by then, and None if it refuses the data."""
    started = time.perf_counter()
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=limit)
    except subprocess.TimeoutExpired:
        return limit
    return time.perf_counter() - started if done.stdout.strip() else None


def weka_comes_close(words: list[str], folder: Path) -> bool:
    ours = seconds_within([*WEKALIKE, *words], folder, _OUR_PATIENCE_SECONDS)
    if ours is None:
        return False
    weka = seconds_within([*weka_command(), *words], folder, LISTED_BELOW * ours)
    return weka is not None and weka < LISTED_BELOW * ours


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    folder, wanted = Path(sys.argv[1]), sys.argv[2:]
    print_head("Scheme and data", "WEKA, s", "wekalike, s", "Ratio")
    for name in sorted({family.name for family in all_families() if family.is_classifier}):
        short_name = name.rpartition(".")[2]
        if wanted and short_name not in wanted:
            continue
        for path in sorted(folder.glob("*.arff")):
            words = [name, "-t", path.name]
            if not weka_comes_close(words, folder):
                continue
            # One run is noisy, so take the best of several.
            weka, ours = (measure([*start, *words], folder) for start in (weka_command(), WEKALIKE))
            if (ratio := weka.seconds / ours.seconds) < LISTED_BELOW:
                cells = (f"{number:.2f}" for number in (weka.seconds, ours.seconds, ratio))
                print(table_row(f"`{short_name} -t {path.name}`", *cells), flush=True)


if __name__ == "__main__":
    main()
