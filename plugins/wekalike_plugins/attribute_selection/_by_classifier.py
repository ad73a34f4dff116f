"""What the evaluators share that judge attributes by a classifier's results."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Annotated, Literal, NamedTuple

import numpy as np

from wekalike.plugin import (
    Classifier,
    Dataset,
    Floats,
    Handles,
    Header,
    Job,
    Option,
    OptionError,
    Random,
    default_scheme,
)
from wekalike.plugin.ensembles import fit_and_use
from wekalike.plugin.evaluation import Evaluation, Scored, Split, cross_validation_splits
from wekalike.plugin.java import divide, total
from wekalike.plugin.selection import Evaluator, FunctionScorer, Subset, SubsetScorer
from wekalike_plugins.common.statistics import error_unit

_MOST_REPEATS = 5


class _Measure(NamedTuple):
    name: str
    figure: Callable[[Evaluation], float | Floats]  # one, or one per class
    merit: Callable[[float], float] = lambda figure: figure
    per_class: bool = False


_MEASURES = {
    "ACC": _Measure("classification accuracy", lambda run: run.error_rate, lambda error: 1 - error),
    "RMSE": _Measure("RMSE", lambda run: run.root_mean_squared_error, lambda error: -error),
    "MAE": _Measure("MAE", lambda run: run.mean_absolute_error, lambda error: -error),
    # A class that is never predicted scores 0. As NaN, no other subset could beat it.
    "F-MEAS": _Measure(
        "F-measure ", lambda run: np.nan_to_num(run.confusion.f_measure), per_class=True
    ),
    "AUC": _Measure("area under the ROC curve ", lambda run: run.roc_areas, per_class=True),
    "AUPRC": _Measure(
        "area under the precision-recall curve ", lambda run: run.prc_areas, per_class=True
    ),
    "CORR-COEFF": _Measure("correlation coefficient", lambda run: run.correlation),
}

JudgingClassifier = Annotated[
    Classifier, Option("-B", "The classifier; its own options follow --.", takes_tail=True)
]
MeasureName = Annotated[
    Literal["DEFAULT", "ACC", "RMSE", "MAE", "F-MEAS", "AUC", "AUPRC", "CORR-COEFF"],
    Option("-E", "The figure to judge by. DEFAULT is ACC, or RMSE for a numeric class."),
]
JudgedLabel = Annotated[
    str | None,
    Option("-IRClass", "The class label, or its number, whose F-MEAS, AUC or AUPRC counts."),
]


def evaluated(classifier: Classifier, data: Dataset, splits: Sequence[Split]) -> Evaluation:
    """The pooled results on the test rows of the splits."""
    tests = [data.take(split.test) for split in splits]
    return Evaluation(
        fit_and_use(
            [Job(classifier, functools.partial(data.take, split.train)) for split in splits],
            lambda fold, fitted: Scored(tests[fold], fitted.raw_distribution(tests[fold])),
        )
    )


class ClassifierEvaluator(Evaluator):
    """Scores a subset by a measure of a classifier. Subclasses say on which rows."""

    classifier: JudgingClassifier = default_scheme("weka.classifiers.rules.ZeroR")
    measure: MeasureName = "DEFAULT"
    label: JudgedLabel = None

    def options(self) -> list[str]:
        words = super().options()
        return words if self.classifier.options() else [*words, "--"]

    def capabilities(self) -> Handles:
        return self.classifier.accepted() | Handles.UNLABELLED_ROWS

    def display_name(self) -> str:
        return f"{super().display_name()} with {self.classifier.display_name()}"

    def scorer_for(self, data: Dataset, figure: Callable[[Dataset], float]) -> SubsetScorer:
        """`figure` is given the data with the subset's attributes and the class alone."""
        header, name = data.header, self.measure_key(data.header)

        def merit(subset: Subset) -> float:
            is_whole = len(subset) == len(header.features)  # WEKA does not reorder a full set.
            chosen = data if is_whole else data.select([*subset, header.class_position])
            return _MEASURES[name].merit(figure(chosen))

        scorer = FunctionScorer(merit)
        if name in ("RMSE", "MAE") and not header.class_attribute.is_nominal:
            scorer.unit = error_unit(data)
        return scorer

    def figure(self, data: Dataset, splits: Sequence[Split]) -> float:
        label, run = self._label_index(data.header), evaluated(self.classifier, data, splits)
        figure = _MEASURES[self.measure_key(data.header)].figure(run)
        if not isinstance(figure, np.ndarray):
            return figure
        return run.confusion.weighted_average(figure) if label is None else float(figure[label])

    def classifier_text(self) -> str:
        return (
            f"\tLearning scheme: {self.classifier.full_name()}\n"
            f"\tScheme options: {''.join(f'{word} ' for word in self.classifier.options())}\n"
        )

    def measure_text(self, header: Header) -> str:
        key, label = self.measure_key(header), self._label_index(header)
        name = _MEASURES[key].name
        if key in ("RMSE", "MAE") and header.class_attribute.is_nominal:
            name += " (probability estimates)"
        if _MEASURES[key].per_class and label is not None:
            name += f"(class value: {header.classes[label]})"
        return f"\tSubset evaluation: {name}\n"

    def measure_key(self, header: Header) -> str:
        is_nominal = header.class_attribute.is_nominal
        if self.measure == "DEFAULT":
            return "ACC" if is_nominal else "RMSE"
        if self.measure not in ("RMSE", "MAE") and is_nominal == (self.measure == "CORR-COEFF"):
            needed = "numeric" if is_nominal else "nominal"
            raise OptionError(f"{type(self).__name__} -E {self.measure} needs a {needed} class.")
        return self.measure

    def _label_index(self, header: Header) -> int | None:
        if self.label is None:
            return None
        numbers = [str(number) for number in range(1, len(header.classes) + 1)]
        for names in (numbers, header.classes):
            if self.label in names:
                return names.index(self.label)
        known = ", ".join(header.classes) or "none"
        raise OptionError(f"-IRClass {self.label} is no label of the class, which has: {known}.")


class CrossValidatingEvaluator(ClassifierEvaluator):
    """Repeats a cross-validation until the figure is steady."""

    classifier: JudgingClassifier = default_scheme("weka.classifiers.rules.ZeroR")
    folds: Annotated[int, Option("-F", "The folds of each cross-validation.", min=2)] = 5
    threshold: Annotated[
        float,
        Option(
            "-T",
            "Repeat, up to five times, while the figures' spread over their mean is above this. "
            "Below 0, never repeat.",
        ),
    ] = 0.01
    fold_seed: Annotated[int, Option("-R", "Seed of the folds.")] = 1

    def scorer(self, data: Dataset) -> SubsetScorer:
        # The folds depend on the class alone, so all subsets share them.
        random = Random(self.fold_seed)
        repeats = [
            cross_validation_splits(data, self.folds, random)
            for _ in range(1 if self.threshold < 0 else _MOST_REPEATS)
        ]
        return self.scorer_for(data, functools.partial(self._mean_figure, repeats))

    def describe(self, header: Header) -> str:
        return (
            f"\tWrapper Subset Evaluator\n{self.classifier_text()}{self.measure_text(header)}"
            f"\tNumber of folds for accuracy estimation: {self.folds}\n"
        )

    def _mean_figure(self, repeats: list[list[Split]], data: Dataset) -> float:
        figures: list[float] = []
        for splits in repeats:
            figures.append(self.figure(data, splits))
            mean = total(figures) / len(figures)
            spread = math.sqrt(total(np.square(np.subtract(figures, mean))) / len(figures))
            if len(figures) > 1 and not divide(spread, mean) > self.threshold:
                break
        return mean
