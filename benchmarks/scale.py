"""Time and peak memory on generated rows of 50 numbers, beside WEKA at the larger size.

    WEKA="java -cp weka.jar" python -m benchmarks.scale [ROWS]

The class follows a rule over six attributes, and one label in twenty is redrawn. Ours also runs on
a tenth of the rows, to show how it grows: n log n would be 12 times, from 100,000 to a million.
"""

import shlex
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import WEKALIKE, measure, print_head, table_row
from tools.programs import difference, weka_command

ATTRIBUTES = 50
COMMANDS = {
    "Reading (ZeroR)": "weka.classifiers.rules.ZeroR",
    "J48": "weka.classifiers.trees.J48",
    "RandomForest -I 4": "weka.classifiers.trees.RandomForest -I 4",
    "MLP -N 1": "weka.classifiers.functions.MultilayerPerceptron -N 1",
}
_BLOCK_ROWS = 1000


def write_rows(path: Path, count: int, seed: int) -> None:
    chance = np.random.default_rng(seed)
    with path.open("w") as file:
        file.write("@relation generated\n")
        file.writelines(f"@attribute a{number} numeric\n" for number in range(ATTRIBUTES))
        file.write("@attribute class {0,1,2}\n@data\n")
        for _ in range(count // _BLOCK_ROWS):
            cells = chance.normal(size=(_BLOCK_ROWS, ATTRIBUTES))
            first = (cells[:, 0] > 0) & (cells[:, 1] + cells[:, 2] > -0.5)
            second = (cells[:, 3] > 0.3) | (cells[:, 4] * cells[:, 5] > 1)
            redrawn = chance.random(_BLOCK_ROWS) < 0.05
            labels = np.where(redrawn, chance.integers(3, size=_BLOCK_ROWS), 1 * first + second)
            np.savetxt(file, np.column_stack([cells, labels]), "%.4f," * ATTRIBUTES + "%d")


def compare(title: str, line: str, folder: Path) -> str:
    def words(training: str) -> list[str]:
        return [*shlex.split(line), "-t", training, "-T", "test.arff", "-v", "-o"]

    small = measure([*WEKALIKE, *words("small.arff")], folder)
    ours = measure([*WEKALIKE, *words("large.arff")], folder)
    weka = measure([*weka_command(), *words("large.arff")], folder)
    if diff := difference(weka.output, ours.output):
        sys.exit(f"{title} does not print WEKA's report:\n{diff}")
    return table_row(
        title,
        f"{weka.seconds:.1f}",
        f"{ours.seconds:.1f}",
        f"{weka.seconds / ours.seconds:.1f}",
        f"{weka.peak_megabytes:,.0f}",
        f"{ours.peak_megabytes:,.0f}",
        f"{ours.peak_megabytes / weka.peak_megabytes:.2f}",
        f"{ours.seconds / small.seconds:.1f}, {ours.peak_megabytes / small.peak_megabytes:.1f}",
    )


def main() -> None:
    rows = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    sizes = {"large.arff": rows, "small.arff": rows // 10, "test.arff": _BLOCK_ROWS}
    with tempfile.TemporaryDirectory() as name:
        for seed, (file, count) in enumerate(sizes.items()):
            write_rows(Path(name, file), count, seed)
        print_head(
            "Task",
            *("WEKA, s", "wekalike, s", "Ratio"),
            *("WEKA, MB", "wekalike, MB", "Share"),
            "Growth of time, memory",
        )
        for title, line in COMMANDS.items():
            print(compare(title, line, Path(name)), flush=True)


if __name__ == "__main__":
    main()
