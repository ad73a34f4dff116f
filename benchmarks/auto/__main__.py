"""Auto beside RandomForest, CatBoost, LightGBM and FLAML, on the same folds (docs/auto.md).

    python -m benchmarks.auto suite|whole|numeric FOLDER... [--sets A,B] [--methods A,B] [--folds N]
    python -m benchmarks.auto large
    python -m benchmarks.auto holdout TRAINING TEST CLASS

It needs `pip install catboost "flaml[automl]"`. The folders hold the sets as NAME.arff, class last.
Each method has one thread, and FLAML as many seconds as Auto took on that fold. Finished cells are
cached, so a run can be stopped and taken up again. Empty the cache after changing a learner that
Auto tries.
"""

import argparse
import math
import os
import tempfile
import warnings
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.auto import sets
from benchmarks.auto.cells import Cell, cell
from benchmarks.auto.methods import AUTO, FOREST, OURS, PEERS
from benchmarks.measure import WEKALIKE, measure, print_head, table_row
from wekalike import set_threads, write_data
from wekalike.evaluation.folds import cross_validation_splits
from wekalike.java.random import Random

FOLDS, REPEATS = 5, 2
LARGE_ROWS, LARGE_TEST_ROWS, LARGE_WIDTH = 100_000, 10_000, 50


def set_results(given: argparse.Namespace, name: str) -> dict[str, Cell] | None:
    """Each method's mean over the folds, or None if a cell is lacking."""
    data = sets.load(given.folders, given.command, name, given.seed)
    random = Random(given.seed)
    splits = [each for _ in range(REPEATS) for each in cross_validation_splits(data, FOLDS, random)]
    results = {}
    for method in given.methods:
        cells = [
            cell(given.cache, method, data.take(train), data.take(test), runs=not given.cached)
            for train, test in splits[: given.folds]
        ]
        if None in cells:
            return None
        results[method] = Cell(*map(fmean, zip(*cells, strict=True)))
    return results


def print_summary(results: list[dict[str, Cell]], *, is_nominal: bool) -> None:
    """Each method beside the first."""
    first, *_ = results[0]
    title = "Accuracy %" if is_nominal else "Relative squared error %"
    print_head(
        "Method", title, f"Less {first}'s", "Worst set", *["Brier share"] * is_nominal, "CPU s"
    )
    for method in results[0]:
        score, brier, seconds = map(fmean, zip(*(each[method] for each in results), strict=True))
        gains = [each[method].score - each[first].score for each in results]
        error = stdev(gains) / math.sqrt(len(gains)) if len(gains) > 1 else math.nan
        shares = [f"{brier / fmean(each[first].brier for each in results):.3f}"] if brier else []
        worst = min(gains) if is_nominal else max(gains)
        gain = f"{fmean(gains):+.2f} ± {error:.2f}"
        print(table_row(method, f"{score:.2f}", gain, f"{worst:+.1f}", *shares, f"{seconds:.2f}"))


def compare(given: argparse.Namespace) -> None:
    set_threads(1)
    warnings.simplefilter("ignore")
    print_head("Set", *given.methods)
    results = []
    for name in given.sets or sets.GROUPS[given.command]:
        if result := set_results(given, name):
            results.append(result)
            print(table_row(name, *(f"{each.score:.2f}" for each in result.values())), flush=True)
    if results:
        print(f"\n{len(results)} sets, {given.folds} folds each\n")
        print_summary(results, is_nominal=given.command != "numeric")


def run_command(training: Path, test: Path, *options: str) -> None:
    command = [*WEKALIKE, "Auto", "-t", str(training), "-T", str(test), "-v", *options]
    run = measure(command, Path.cwd(), most_runs=1)
    cpu = os.times().children_user + os.times().children_system
    print(run.output)
    print(f"{run.seconds:.1f} s by the clock, {cpu:.1f} s of CPU, {run.peak_megabytes:.0f} MB")


def large(_: argparse.Namespace) -> None:
    data = sets.large(LARGE_ROWS + LARGE_TEST_ROWS, LARGE_WIDTH, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        training, test = Path(folder, "training.arff"), Path(folder, "test.arff")
        write_data(data.take(slice(LARGE_ROWS)), training)
        write_data(data.take(slice(LARGE_ROWS, None)), test)
        run_command(training, test, "--threads", "2")


def names(text: str) -> list[str]:
    return text.split(",")


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare Auto with its peers.")
    commands = parser.add_subparsers(dest="command", required=True)
    for group in sets.GROUPS:
        command = commands.add_parser(group)
        command.set_defaults(run=compare)
        command.add_argument("folders", type=Path, nargs="+")
        command.add_argument("--sets", type=names, help="only these")
        command.add_argument(
            "--methods", type=names, default=[FOREST, AUTO, *PEERS], help=", ".join([*OURS, *PEERS])
        )
        command.add_argument(
            "--folds", type=int, default=FOLDS * REPEATS, help="only the first of the 10 folds"
        )
        command.add_argument("--seed", type=int, default=1, help="seed of the rows and the folds")
        command.add_argument("--cache", type=Path, default=Path.home() / ".cache/wekalike-auto")
        command.add_argument("--cached", action="store_true", help="show finished sets, run none")
    commands.add_parser("large").set_defaults(run=large)
    command = commands.add_parser("holdout")
    command.set_defaults(
        run=lambda given: run_command(given.training, given.test, "-c", given.name)
    )
    command.add_argument("training", type=Path)
    command.add_argument("test", type=Path)
    command.add_argument("name", help="the class")
    given = parser.parse_args()
    given.run(given)


if __name__ == "__main__":
    main()
