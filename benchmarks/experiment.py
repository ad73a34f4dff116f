"""A 10 times 10 comparison of four schemes on ten sets, beside WEKA's Experimenter.

    WEKA="java -cp weka.jar" python -m benchmarks.experiment DATA_FOLDER [RUNS]

Every score of every fold is compared with WEKA's. WEKA runs the grid in one process, and is
spared measuring the sizes of its models (-no-size), since wekalike does not measure them.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import WEKALIKE, measure, print_head, table_row
from tools.programs import weka_command
from tools.result_tables import differing_cells, listener_rows
from wekalike import Classifier, load_comparison
from wekalike.experiment.weka import parts
from wekalike.experiment.weka.setup import Setup
from wekalike.experiment.weka.setup_file import write_setup

SCHEMES = ["J48", "Bagging", "AdaBoostM1 -W J48", "RandomForest"]
SETS = [
    *("anneal", "breast-cancer", "credit-g", "diabetes", "glass"),
    *("ionosphere", "segment", "soybean", "vehicle", "vote"),
]
VARIANTS = {
    "`compare --out DIR`": [],
    "with `--no-report`": ["--no-report"],
    "with `--no-report --threads 1`": ["--no-report", "--threads", "1"],
}


def weka_setup(files: list[str], runs: int) -> Setup:
    schemes = tuple(map(Classifier.from_spec, SCHEMES))
    return Setup(
        data_files=tuple(files),
        first_run=1,
        last_run=runs,
        producer=parts.CrossValidationResultProducer(),
        evaluator=parts.ClassifierSplitEvaluator(classifier=schemes[0], no_size=True),
        listener=parts.CSVResultListener(file="weka.csv"),
        listed_schemes=schemes,
    )


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    files = [str(Path(sys.argv[1], f"{name}.arff").resolve()) for name in SETS]
    runs = int(sys.argv[2]) if sys.argv[2:] else 10
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_setup(weka_setup(files, runs), folder / "setup.xml")
        experiment = [*weka_command(), "weka.experiment.Experiment", "-l", "setup.xml", "-r"]
        weka = measure(experiment, folder, most_runs=1)
        expected = listener_rows((folder / "weka.csv").read_text(encoding="utf-8"))
        print_head(f"{len(expected):,} folds", "WEKA, s", "wekalike, s", "Ratio")
        for title, options in VARIANTS.items():
            words = ["compare", "-t", *files, "--runs", str(runs), "--out", "out", *SCHEMES]
            ours = measure([*WEKALIKE, *words, *options], folder, most_runs=1)
            if differences := differing_cells(expected, load_comparison(folder / "out").results):
                print(f"{len(differences)} results differ: {differences[:5]}", file=sys.stderr)
            shutil.rmtree(folder / "out")
            seconds = (f"{run.seconds:.1f}" for run in (weka, ours))
            print(table_row(title, *seconds, f"{weka.seconds / ours.seconds:.1f}"), flush=True)


if __name__ == "__main__":
    main()
