"""Apriori and FPGrowth on supermarket, beside WEKA and, if it is installed, mlxtend.

    WEKA="java -cp weka.jar" python -m benchmarks.associations DATA_FOLDER

WEKA is timed as a whole command, with its report compared. mlxtend is timed in this process, on
finding all the rules at the support where the command stops, beside our `fit` for the same.
"""

import importlib
import importlib.util
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

import wekalike
from benchmarks.measure import WEKALIKE, measure, print_head, table_row
from tools.programs import difference, weka_command
from wekalike.associators import FPGrowth

# The command, mlxtend's function, and the support at which the command ends.
CASES = [("Apriori -N 200", "apriori", 0.1), ("FPGrowth -N 5000 -M 0.05", "fpgrowth", 0.05)]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def mlxtend_ratio(data: wekalike.Dataset, function: str, support: float) -> str:
    if not importlib.util.find_spec("mlxtend"):
        return ""
    mining = importlib.import_module("mlxtend.frequent_patterns")
    last_labels = [len(attribute.labels) - 1 for attribute in data.header.attributes]
    frame = pd.DataFrame(data.values == last_labels)
    theirs = seconds(
        lambda: mining.association_rules(
            getattr(mining, function)(frame, support), min_threshold=0.9
        )
    )
    return (
        f"{theirs / seconds(lambda: FPGrowth(least_support=support, all_rules=True).fit(data)):.1f}"
    )


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    data = wekalike.read_data(folder / "supermarket.arff")
    print_head("Command", "WEKA, s", "wekalike, s", "Ratio", "Ratio to mlxtend")
    for line, function, support in CASES:
        words = f"weka.associations.{line} -t supermarket.arff".split()
        weka, ours = (measure([*program, *words], folder) for program in (weka_command(), WEKALIKE))
        if diff := difference(weka.output, ours.output):
            sys.exit(f"{line} does not print WEKA's report:\n{diff}")
        figures = f"{weka.seconds:.2f}", f"{ours.seconds:.2f}", f"{weka.seconds / ours.seconds:.1f}"
        print(table_row(f"`{line}`", *figures, mlxtend_ratio(data, function, support)), flush=True)


if __name__ == "__main__":
    main()
