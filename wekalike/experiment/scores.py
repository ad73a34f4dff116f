"""What is recorded of each fold or split, under the names of WEKA's result columns."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from wekalike.arrays import Bools, Floats
from wekalike.data import Dataset, Header, Kind
from wekalike.data.text import plain_text
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.metrics import Scorer
from wekalike.evaluation.statistics import Evaluation
from wekalike.experiment.paired import mean_and_deviation
from wekalike.java.arithmetic import divide, total
from wekalike.java.numbers import java_text
from wekalike.learners.classifier import Fitted

Row: TypeAlias = dict[str, float | str | None]
"""One fold or split by column. NaN is an undefined score, and None a missing text."""

MEASURE_PREFIX = "measure"
CHOSEN_PREFIX = f"{MEASURE_PREFIX}Chosen_"
TRAINING_SIZE, TEST_SIZE = "Number_of_training_instances", "Number_of_testing_instances"

COUNTS = ("Number_correct", "Number_incorrect", "Number_unclassified")
_PERCENTAGES = ("Percent_correct", "Percent_incorrect", "Percent_unclassified")
_ERRORS = (
    "Mean_absolute_error",
    "Root_mean_squared_error",
    "Relative_absolute_error",
    "Root_relative_squared_error",
)
_ENTROPIES = tuple(
    f"SF_{mean}{name}"
    for mean in ("", "mean_")
    for name in ("prior_entropy", "scheme_entropy", "entropy_gain")
)
_INFORMATION = ("KB_information", "KB_mean_information", "KB_relative_information")
_OF_ONE_LABEL = (
    *("True_positive_rate", "Num_true_positives", "False_positive_rate", "Num_false_positives"),
    *("True_negative_rate", "Num_true_negatives", "False_negative_rate", "Num_false_negatives"),
    *("IR_precision", "IR_recall", "F_measure", "Matthews_correlation"),
    *("Area_under_ROC", "Area_under_PRC"),
)
_WEIGHTED_AVERAGES = tuple(
    f"Weighted_avg_{name}"
    for name in (
        *("true_positive_rate", "false_positive_rate", "true_negative_rate", "false_negative_rate"),
        *("IR_precision", "IR_recall", "F_measure", "matthews_correlation"),
        *("area_under_ROC", "area_under_PRC"),
    )
)
_PLAIN_AVERAGES = ("Unweighted_macro_avg_F_measure", "Unweighted_micro_avg_F_measure")
_OF_LABELS = (
    *(*COUNTS, *_PERCENTAGES, "Kappa_statistic", *_ERRORS, *_ENTROPIES, *_INFORMATION),
    *(*_OF_ONE_LABEL, *_WEIGHTED_AVERAGES, *_PLAIN_AVERAGES),
)
_OF_NUMBERS = (*_ERRORS, "Correlation_coefficient", COUNTS[-1], _PERCENTAGES[-1], *_ENTROPIES)
TIMES = tuple(
    f"{clock}_{task}"
    for clock in ("Elapsed_Time", "UserCPU_Time", "UserCPU_Time_millis")
    for task in ("training", "testing")
)
SIZES = ("Serialized_Model_Size", "Serialized_Train_Set_Size", "Serialized_Test_Set_Size")
_NOT_MEASURED = -1.0  # The sizes are those of Java's objects.
_REGIONS = ("Coverage_of_Test_Cases_By_Regions", "Size_of_Predicted_Regions")
TEXTS = ("Instance_ID", "Targets", "Predictions", "Summary")
ADDED_COLUMNS = {
    "balanced-accuracy": "Balanced_accuracy",
    "log-loss": "Log_loss",
    "brier": "Brier_score",
    "precision": "Positive_precision",
    "recall": "Positive_recall",
    "f1": "Positive_F_measure",
    "mcc": "Positive_matthews_correlation",
    "auc": "Positive_area_under_ROC",
    "pr-auc": "Positive_area_under_PRC",
}
"""By metric, the columns that `compare` records besides WEKA's."""


@dataclass(frozen=True)
class Duration:
    """Seconds on the clock, and of the processor in one thread."""

    elapsed: float
    processor: float


@dataclass(frozen=True)
class Scoring:
    """Decides the columns. Positions count from 0."""

    nominal: bool
    positive_label: int = 0
    id_attribute: int | None = None
    lists_predictions: bool = False
    scores_unpredicted: bool = False
    """A label that occurs and is never predicted scores 0, where WEKA's columns have no value."""
    added: tuple[Scorer, ...] = ()
    """Those of `ADDED_COLUMNS` that are recorded."""

    def columns(self) -> list[str]:
        """All but the keys, the date, the scheme's own measures and the added columns."""
        texts = ["Instance_ID"] * (self.id_attribute is not None)
        texts += ["Targets", "Predictions"] * self.lists_predictions
        scores = _OF_LABELS if self.nominal else _OF_NUMBERS
        return [TRAINING_SIZE, TEST_SIZE, *scores, *TIMES, *SIZES, *_REGIONS, *texts, "Summary"]

    def check_fits(self, header: Header) -> None:
        attribute = header.class_attribute
        if self.nominal and not attribute.is_nominal:
            raise DataError(
                f"The class {attribute.name!r} is not nominal. Use RegressionSplitEvaluator."
            )
        if not self.nominal and attribute.is_nominal:
            raise DataError(
                f"The class {attribute.name!r} is nominal. Use ClassifierSplitEvaluator."
            )
        if self.positive_label >= header.outputs:
            raise OptionError(f"-C is out of range: the class has {header.outputs} labels.")
        if (self.id_attribute or 0) >= len(header.attributes):
            raise OptionError(f"-I is out of range: there are {len(header.attributes)} attributes.")

    def values(
        self,
        fitted: Fitted,
        result: Evaluation,
        training_rows: int,
        training: Duration,
        testing: Duration,
    ) -> Row:
        """The `columns`, followed by the model's own measures and the added columns."""
        test = result.batches[0].data
        has_regions = self.nominal or result.has_densities
        regions = (result.coverage, result.region_size) if has_regions else (math.nan, math.nan)
        cells: list[float | str | None] = [
            float(training_rows),
            # Rows, as for training: the corrected t-test divides one by the other.
            float(np.count_nonzero(~np.isnan(result.actual))),
            *(self._label_scores(result) if self.nominal else _number_scores(result)),
            *_times(training, testing),
            *[_NOT_MEASURED] * len(SIZES),
            *regions,
        ]
        if self.id_attribute is not None:
            cells.append(_listing(test, self.id_attribute, test.column(self.id_attribute)))
        if self.lists_predictions:
            for labels in (test.targets, fitted.predict(test)):
                cells.append(_listing(test, test.header.class_position, labels))
        cells.append(fitted.model.summary(fitted.header))
        row = dict(zip(self.columns(), cells, strict=True))
        for name, value in fitted.model.measures(fitted.header).items():
            row[MEASURE_PREFIX + name] = float(value)
        for scorer in self.added:
            row[ADDED_COLUMNS[scorer.metric.name]] = result.score(scorer)
        return row

    def _label_scores(self, result: Evaluation) -> list[float]:
        counts = (result.correct, result.incorrect, result.unclassified)
        information = result.information_score
        return [
            *counts,
            *map(result.percent, counts),
            result.kappa,
            *_errors(result),
            *_entropies(result),
            information,
            divide(information, result.classified),
            result.relative_information_score,
            *self._rates(result),
        ]

    def _rates(self, result: Evaluation) -> list[float]:
        """Those of the positive label, and the averages over all labels."""
        confusion = result.confusion
        recall, precision, f_measure = confusion.recall, confusion.precision, confusion.f_measure
        correlation = confusion.matthews_correlation
        if self.scores_unpredicted:
            occurs = confusion.actual > 0
            precision, f_measure = _zero_gaps(precision, occurs), _zero_gaps(f_measure, occurs)
            if np.count_nonzero(occurs) > 1:  # With one label no scheme has a correlation.
                correlation = _zero_gaps(correlation, occurs)
        rates_and_counts = (
            (recall, confusion.true_positives),
            (confusion.false_positive_rate, confusion.false_positives),
            (confusion.true_negative_rate, confusion.true_negatives),
            (confusion.false_negative_rate, confusion.false_negatives),
        )
        others = (precision, recall, f_measure, correlation)
        areas = (result.roc_areas, result.prc_areas)
        by_label = (*(figures for pair in rates_and_counts for figures in pair), *others, *areas)
        averaged = (*(rate for rate, _ in rates_and_counts), *others, *areas)
        occurring = f_measure[confusion.actual > 0]
        hits = 2 * total(confusion.true_positives)
        mistakes = total(confusion.false_negatives) + total(confusion.false_positives)
        return [
            *(float(figures[self.positive_label]) for figures in by_label),
            *map(confusion.weighted_average, averaged),
            mean_and_deviation(occurring.tolist()).mean,
            divide(hits, hits + mistakes),
        ]


def _zero_gaps(scores: Floats, among: Bools) -> Floats:
    return np.where(among & np.isnan(scores), 0.0, scores)


def _number_scores(result: Evaluation) -> list[float]:
    unclassified = (result.unclassified, result.percent(result.unclassified))
    entropies = _entropies(result) if result.has_densities else [math.nan] * len(_ENTROPIES)
    return [*_errors(result), result.correlation, *unclassified, *entropies]


def _entropies(result: Evaluation) -> list[float]:
    """In all, and then per row."""
    prior, scheme = result.prior_entropy, result.scheme_entropy
    totals = [prior, scheme, prior - scheme]
    return [*totals, *(divide(bits, result.classified) for bits in totals)]


def _errors(result: Evaluation) -> list[float]:
    return [
        result.mean_absolute_error,
        result.root_mean_squared_error,
        result.relative_absolute_error,
        result.root_relative_squared_error,
    ]


def _times(training: Duration, testing: Duration) -> list[float]:
    processor = (training.processor, testing.processor)
    seconds = (training.elapsed, testing.elapsed, *processor)
    return [*(round(time, 6) for time in seconds), *(round(1000 * time, 3) for time in processor)]


def _listing(data: Dataset, column: int, cells: Floats) -> str:
    if data.header.attributes[column].kind in (Kind.NUMERIC, Kind.DATE):
        return "|".join(map(java_text, cells.tolist()))
    return "|".join("?" if np.isnan(cell) else plain_text(data, column, cell) for cell in cells)
