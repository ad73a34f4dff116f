"""Judging attributes by a classifier's cross-validation."""

import functools
import math
from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

import numpy as np

from wekalike.plugin import (
    Classifier,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Job,
    Option,
    OptionError,
    Random,
    SubsetEvaluator,
    default_scheme,
)
from wekalike.plugin.ensembles import fit_and_use
from wekalike.plugin.evaluation import Evaluation, Scored, Split, cross_validation_splits
from wekalike.plugin.java import divide, total
from wekalike.plugin.selection import Subset, SubsetScorer
from wekalike_plugins.common.totals import means_and_variances

_MOST_REPEATS = 5
_SMALL_DEVIATION = 0.01  # Below this, tolerances shrink with the class.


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


class WrapperSubsetEval(SubsetEvaluator):
    """Scores a set of attributes by cross-validating a classifier on it.

    References
    ----------
    Kohavi and John (1997), Wrappers for Feature Subset Selection, Artificial Intelligence 97.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import WrapperSubsetEval
    >>> iris = wekalike.load_dataset("iris")
    >>> wekalike.searches.GreedyStepwise().select(WrapperSubsetEval(classifier="J48"), iris).names
    ['petalwidth']
    """

    classifier: Annotated[
        Classifier, Option("-B", "The classifier; its own options follow --.", takes_tail=True)
    ] = default_scheme("weka.classifiers.rules.ZeroR")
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
    measure: Annotated[
        Literal["DEFAULT", "ACC", "RMSE", "MAE", "F-MEAS", "AUC", "AUPRC", "CORR-COEFF"],
        Option("-E", "The figure to judge by. DEFAULT is ACC, or RMSE for a numeric class."),
    ] = "DEFAULT"
    label: Annotated[
        str | None,
        Option("-IRClass", "The class label, or its number, whose F-MEAS, AUC or AUPRC counts."),
    ] = None

    def options(self) -> list[str]:
        words = super().options()
        return words if self.classifier.options() else [*words, "--"]

    def capabilities(self) -> Handles:
        return self.classifier.accepted() | Handles.UNLABELLED_ROWS

    def display_name(self) -> str:
        return f"{super().display_name()} with {self.classifier.display_name()}"

    def scorer(self, data: Dataset) -> SubsetScorer:
        name = self._measure_name(data.header)
        scorer = _WrapperScorer(self, data, _MEASURES[name], self._label_index(data.header))
        if name in ("RMSE", "MAE") and not data.header.class_attribute.is_nominal:
            scorer.unit = _error_unit(data)
        return scorer

    def describe(self, header: Header) -> str:
        key, label = self._measure_name(header), self._label_index(header)
        name = _MEASURES[key].name
        if key in ("RMSE", "MAE") and header.class_attribute.is_nominal:
            name += " (probability estimates)"
        if _MEASURES[key].per_class and label is not None:
            name += f"(class value: {header.classes[label]})"
        return (
            f"\tWrapper Subset Evaluator\n\tLearning scheme: {self.classifier.full_name()}\n"
            f"\tScheme options: {''.join(f'{word} ' for word in self.classifier.options())}\n"
            f"\tSubset evaluation: {name}\n"
            f"\tNumber of folds for accuracy estimation: {self.folds}\n"
        )

    def _measure_name(self, header: Header) -> str:
        is_nominal = header.class_attribute.is_nominal
        if self.measure == "DEFAULT":
            return "ACC" if is_nominal else "RMSE"
        if self.measure not in ("RMSE", "MAE") and is_nominal == (self.measure == "CORR-COEFF"):
            needed = "numeric" if is_nominal else "nominal"
            raise OptionError(f"WrapperSubsetEval -E {self.measure} needs a {needed} class.")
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


def _error_unit(data: Dataset) -> float:
    _, (variance,) = means_and_variances(data.targets[:, None], np.ones(len(data)))
    return min(math.sqrt(variance) / _SMALL_DEVIATION, 1.0) if variance > 0 else 1.0


class _WrapperScorer(SubsetScorer):
    def __init__(
        self, options: WrapperSubsetEval, data: Dataset, measure: _Measure, label: int | None
    ) -> None:
        self._options, self._data, self._measure, self._label = options, data, measure, label
        self._merits: dict[Subset, float] = {}
        # The folds depend on the class alone, so all subsets share them.
        random = Random(options.fold_seed)
        self._repeats = [
            cross_validation_splits(data, options.folds, random)
            for _ in range(1 if options.threshold < 0 else _MOST_REPEATS)
        ]

    def merit(self, subset: Subset) -> float:
        if subset not in self._merits:
            self._merits[subset] = self._measure.merit(self._mean_figure(subset))
        return self._merits[subset]

    def _mean_figure(self, subset: Subset) -> float:
        data = self._data
        if len(subset) < len(data.header.feature_indices):  # WEKA does not reorder a full set.
            data = data.select([*subset, data.header.class_position])
        figures: list[float] = []
        for splits in self._repeats:
            figures.append(self._figure(data, splits))
            mean = total(figures) / len(figures)
            spread = math.sqrt(total(np.square(np.subtract(figures, mean))) / len(figures))
            if len(figures) > 1 and not divide(spread, mean) > self._options.threshold:
                break
        return mean

    def _figure(self, data: Dataset, splits: list[Split]) -> float:
        def training_rows(split: Split) -> Dataset:
            return data.take(split.train)

        tests, classifier = [data.take(split.test) for split in splits], self._options.classifier

        def scored(fold: int, fitted: Fitted) -> Scored:
            distribution = fitted.raw_distribution(tests[fold])
            return Scored(tests[fold], distribution, decided=fitted.decide(distribution))

        jobs = [Job(classifier, functools.partial(training_rows, split)) for split in splits]
        run = Evaluation(fit_and_use(jobs, scored))
        figure = self._measure.figure(run)
        if not isinstance(figure, np.ndarray):
            return figure
        if self._label is None:
            return run.confusion.weighted_average(figure)
        return float(figure[self._label])
