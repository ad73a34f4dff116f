"""Judging sets of attributes by one training and one test of a classifier."""

from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import (
    FILE,
    DataError,
    Dataset,
    Header,
    Option,
    OptionError,
    Random,
    SubsetEvaluator,
    default_scheme,
)
from wekalike.plugin.data import stacked
from wekalike.plugin.evaluation import Split
from wekalike.plugin.files import read_data
from wekalike.plugin.java import java_text
from wekalike.plugin.options import REAL
from wekalike.plugin.selection import SubsetScorer
from wekalike_plugins.attribute_selection._by_classifier import (
    ClassifierEvaluator,
    JudgingClassifier,
)

_NO_FILE = "Click to set hold out or test instances"
_HOLD_OUT = replace(
    FILE,
    convert=lambda path: "" if path == _NO_FILE else FILE.convert(path),
    text=lambda path: path or _NO_FILE,
)
_PERCENT = replace(REAL, text=lambda percent: java_text(percent).removesuffix(".0"))


def _splits(scheme: "ClassifierSubsetEval") -> bool:
    return scheme.splits


class ClassifierSubsetEval(ClassifierEvaluator, SubsetEvaluator):
    """Scores a set of attributes by training a classifier on it once, and testing it once.

    The test rows are those of -H, unless -T is given too; else those that -percentage-split
    holds out; else, with -T, the training rows.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import ClassifierSubsetEval
    >>> evaluator = ClassifierSubsetEval(classifier="J48", splits=True, percent=66)
    >>> wekalike.searches.BestFirst().select(evaluator, wekalike.load_dataset("iris")).names
    ['petallength']
    """

    checked_with: ClassVar = "-T -B NaiveBayes"

    classifier: JudgingClassifier = default_scheme("weka.classifiers.rules.ZeroR")
    on_training: Annotated[bool, Option("-T", "Test on the training rows.")] = False
    hold_out: Annotated[str, Option("-H", "The data file to test on.", codec=_HOLD_OUT)] = ""
    splits: Annotated[
        bool, Option("-percentage-split", "Train on a part of the rows, and test on the rest.")
    ] = False
    percent: Annotated[
        float,
        Option(
            "-P", "The percentage to train on.", above=0, below=100, codec=_PERCENT, shown=_splits
        ),
    ] = 90.0
    split_seed: Annotated[int, Option("-S", "Seed of the split.", shown=_splits)] = 1

    def scorer(self, data: Dataset) -> SubsetScorer:
        rows = np.arange(len(data))
        if self._uses_file:
            data = stacked(data, self._held_out(data.header))
            split = Split(rows, np.arange(len(rows), len(data)))
        elif self.splits:
            order, size = (
                Random(self.split_seed).shuffled(rows),
                int(len(rows) * self.percent / 100),
            )
            split = Split(order[:size], order[size:])
        elif self.on_training:
            split = Split(rows, rows)
        else:
            raise OptionError(
                "ClassifierSubsetEval needs test rows: -H FILE, -percentage-split or -T."
            )
        if not len(data.take(split.test).labelled()):
            raise DataError("ClassifierSubsetEval has no test row with a known class.")
        return self.scorer_for(data, lambda chosen: self.figure(chosen, [split]))

    def describe(self, header: Header) -> str:
        if not self.on_training:
            tests = self.hold_out or "none"
        else:
            tests = (
                f"Percentage split: {_PERCENT.text(self.percent)}"
                if self.splits
                else "Training data"
            )
        measure = {
            "ACC": "\tSubset evaluation: classification error\n",
            "AUPRC": "\tSubset evalation: area under the precision-recal curve "
            + self.measure_text(header).partition("curve ")[2],
        }.get(self.measure_key(header), self.measure_text(header))
        return (
            f"\tClassifier Subset Evaluator\n{self.classifier_text()}"
            f"\tHold out/test set: {tests}\n{measure}"
        )

    @property
    def _uses_file(self) -> bool:
        return bool(self.hold_out) and not self.on_training

    def _held_out(self, header: Header) -> Dataset:
        return read_data(self.hold_out, like=header)
