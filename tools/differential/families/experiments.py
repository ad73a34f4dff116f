"""`Experiment`, and both testers on random results."""

from pathlib import Path

from tools.differential import Draw, Traits, command
from tools.differential.data import RandomData

_PACKAGE = "weka.experiment."


# WEKA's areas count unlabelled rows as the first class, and ours do not.
@command(f"{_PACKAGE}Experiment", unlabelled=False)
def experiment(draw: Draw) -> list[str]:
    first = draw.choice([-1, 0, 1, 1, 7])
    listener = draw.choice([".CSVResultListener", ".InstancesResultListener"])
    if draw.data.is_weighted:  # CSV would show the last bit of sums of weights.
        listener = ".InstancesResultListener"
    words = ["-r", "-L", str(first), "-U", str(first + draw.randint(0, 2)), "-T", draw.data.path]
    words += [*draw.maybe("-T", draw.data.second_path), "-D", f"{listener} -O -"]
    if draw.random() < 0.5:
        producer = [".CrossValidationResultProducer", "--", *draw.option("-X", 2, 3, 5)]
    else:
        producer = [".RandomSplitResultProducer", "--", *draw.maybe("-P", 50, 70, 82.5)]
        producer += draw.flags("-R")
    evaluator = [".RegressionSplitEvaluator", "--"]
    if draw.data.class_kind == "nominal":
        evaluator = [".ClassifierSplitEvaluator", "--", *draw.maybe("-C", 2), *draw.flags("-P")]
        if listener == ".InstancesResultListener":  # In CSV we quote what starts with a minus.
            evaluator += draw.maybe("-I", 1, 2)
    # With -U a RandomTree leaves rows unclassified, for which WEKA's relative errors are wrong.
    base = [word for word in draw.base() if word != "-U"]
    return [*words, *draw.flags("-verbose"), "-P", *producer, "-W", *evaluator, *base]


class _RandomResults(RandomData):
    """Columns: data set, run, fold, scheme, options, the two sizes, and the score."""

    def __init__(self, draw: Draw) -> None:
        super().__init__(draw, Traits(weights=False))
        names = ["iris", "'two words'", "a-name-that-is-longer-than-twenty-five-letters", "é"]
        names += ["d-weka.filters.unsupervised.attribute.Remove-R1", *(f"d{n}" for n in range(8))]
        self.data_sets = draw.sample(names, draw.choice([1, 2, 3, 11]))
        self.schemes = [f"weka.classifiers.trees.T{n}" for n in range(draw.choice([1, 2, 4, 10]))]
        self._rows = self._draw_rows(draw)

    def _draw_rows(self, draw: Draw) -> list[str]:
        runs, folds = draw.randint(1, 4), draw.randint(1, 5)
        scale, gaps = draw.choice([0.01, 1, 100, -30]), draw.choice([0, 0, 0.1])
        rows = []
        for scheme in self.schemes:
            for name in self.data_sets:
                centre, noise = draw.choice([0.5, 0.7, draw.random()]), draw.choice([0, 0.05, 0.2])
                for fit in range(runs * folds):
                    score = f"{scale * round(draw.gauss(centre, noise), 2):.4f}"
                    score = "?" if draw.random() < gaps else score
                    keys = f"{name},{fit // folds},{fit % folds},{scheme},'-M 2'"
                    rows.append(f"{keys},{draw.randint(80, 99)},{draw.randint(9, 30)},{score}")
        if draw.random() < 0.3:
            draw.shuffle(rows)
        # Dropping more could leave a base without two data sets, whose order WEKA leaves open.
        return rows[: -1 if len(rows) > 1 and draw.random() < 0.3 else None]

    def write(self, folder: Path) -> None:
        columns = {
            "data": "{" + ",".join(sorted(self.data_sets)) + "}",
            "run": "numeric",
            "fold": "numeric",
            "scheme": "{" + ",".join(self.schemes) + "}",
            "options": "{'-M 2'}",
            "Number_of_training_instances": "numeric",
            "Number_of_testing_instances": "numeric",
            "score": "numeric",
        }
        header = [f"@attribute {name} {kind}" for name, kind in columns.items()]
        lines = ["@relation results", *header, "@data", *self._rows, ""]
        (folder / self.path).write_text("\n".join(lines), encoding="utf-8")


def _layout(draw: Draw) -> list[str]:
    if draw.random() < 0.6:
        return draw.choice([[], [], ["-csv"], ["-L"], ["-html"], ["-significance"]])
    kind = draw.choice(["PlainText", "PlainText", "CSV", "Latex", "HTML", "Significance"])
    settings = [
        *draw.flags("-print-col-names", "-print-row-names", chance=0.7),
        *draw.flags("-show-avg", "-remove-filter", "-enum-col-names", "-enum-row-names"),
        *draw.maybe("-mean-prec", 0, 1, 4),
        *draw.maybe("-count-width", 1, 3),
        *draw.maybe("-row-name-width", 0, 8, 40),
        *draw.maybe("-col-name-width", 6),
    ]
    return ["-result-matrix", " ".join([f"{_PACKAGE}ResultMatrix{kind}", *settings])]


@command(f"{_PACKAGE}PairedCorrectedTTester")
@command(f"{_PACKAGE}PairedTTester")
def tester(draw: Draw) -> list[str]:
    draw.data = results = _RandomResults(draw)
    layout = _layout(draw)
    words = ["-t", results.path, "-c", "8", "-R", "2", *draw.maybe("-F", 3, chance=0.7)]
    words += [*draw.maybe("-D", 1, "first", chance=0.9), *draw.option("-G", 4, "4,5", "4-5")]
    words += [*draw.maybe("-b", 1, min(2, len(results.schemes)), chance=0.6)]
    words += [*draw.maybe("-S", 0.01, 0.3), *draw.flags("-V")]
    # WEKA's HTML ranking leaves its rows unclosed.
    views = ["-s"] if "html" in " ".join(layout).lower() else ["-s", "-r"]
    return [*words, *draw.flags(*views, chance=0.15), *layout]
