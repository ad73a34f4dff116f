"""Whole commands, side by side with WEKA. Each report is also compared with WEKA's.

    WEKA="java -cp weka.jar" python -m benchmarks.commands DATA_FOLDER [WORD...]

With words, only the commands that contain one of them are run. ROUNDS=1 makes a quick run.
A dagger marks a report that differs from WEKA's.
"""

import os
import shlex
import sys
from pathlib import Path

from benchmarks.measure import WEKALIKE, measure, print_head, table_row
from tools.programs import difference, weka_command
from wekalike.discovery.registry import find
from wekalike.learners.classifier import Classifier

# The programs take turns, so that a slow spell of the machine hits neither alone.
ROUNDS = int(os.environ.get("ROUNDS", "3"))
COMMANDS = [
    "Bagging -t diabetes.arff -W .MultilayerPerceptron",
    "MultilayerPerceptron -t segment.arff",
    "J48 -t iris.arff",
    "J48 -t letter.arff",
    "RandomForest -t waveform5000.arff",
    "RandomForest -t hypothyroid.arff",
    "AdaBoostM1 -t segment.arff -I 50 -W .J48",
    "RandomSubSpace -t waveform5000.arff",
    "LMT -t vehicle.arff",
    "SMO -t spambase.arff",
    "IBk -t spambase.arff",
    "Logistic -t spambase.arff",
    "JRip -t spambase.arff",
    "PART -t spambase.arff",
    "NaiveBayes -t spambase.arff",
    "LinearRegression -t housing.arff",
    "M5P -t waveform5000.arff -c 7 -o",
    "M5Rules -t segment.arff -c 10 -o",
    "ClassificationViaRegression -t segment.arff -o",
    "SMOreg -t cmc.arff -c 1",
    "GaussianProcesses -t cmc.arff -c 1 -o",
    "AdditiveRegression -t waveform5000.arff -c 7 -I 30",
    "RegressionByDiscretization -t waveform5000.arff -c 7 -o",
    "MultiClassClassifier -t waveform5000.arff -o",
    "SGD -t spambase.arff -o -v",
    "VotedPerceptron -t spambase.arff",
]


def compare(line: str, folder: Path) -> str:
    name, *options = shlex.split(line)
    words = [find(name, Classifier).full_name(), *options]
    programs = (weka_command(), WEKALIKE, [*WEKALIKE, "--threads", "1"])
    rounds = [[measure([*program, *words], folder) for program in programs] for _ in range(ROUNDS)]
    weka, ours, one_thread = map(min, zip(*rounds, strict=True))
    # A correction of docs/differences.md may apply, so a difference is shown for a person to read.
    if diff := difference(weka.output, ours.output) or difference(weka.output, one_thread.output):
        print(f"{line} does not print WEKA's report:\n{diff}", file=sys.stderr)
    ratios = (f"{weka.seconds / run.seconds:.1f}" for run in (ours, one_thread))
    return table_row(
        f"`{line}`" + " †" * bool(diff), f"{weka.seconds:.2f}", f"{ours.seconds:.2f}", *ratios
    )


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    folder, wanted = Path(sys.argv[1]), sys.argv[2:]
    print_head("Command", "WEKA, s", "wekalike, s", "Ratio", "On one thread")
    for line in COMMANDS:
        if not wanted or any(word in line for word in wanted):
            print(compare(line, folder), flush=True)


if __name__ == "__main__":
    main()
