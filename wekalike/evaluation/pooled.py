"""The statistics of a set of predictions, as numbers."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from wekalike.arrays import Bools, Floats, Ints
from wekalike.data import Dataset, Header
from wekalike.errors import DataError
from wekalike.evaluation import density_scores
from wekalike.evaluation.confusion import Confusion
from wekalike.evaluation.costs import CostMatrix
from wekalike.evaluation.curves import Curve, threshold_curve
from wekalike.evaluation.formulas import misses, pearson
from wekalike.evaluation.metrics import Scorer, find_metric
from wekalike.evaluation.scored import Scored
from wekalike.java.arithmetic import divide, log, row_totals, total
from wekalike.learners.model import within_bounds
from wekalike.limits import require_memory
from wekalike.parallel import parallel_map

_REGION_LEVEL = 0.95


class PooledStatistics:
    """Statistics pooled over all scored rows, as WEKA pools them; nothing is averaged by fold.

    Counts are weights. Rows with a missing class are ignored. A row that the model left
    unclassified counts in `total_weight`, but not in the errors. Undefined figures are NaN.
    """

    def __init__(self, batches: Sequence[Scored]) -> None:
        self.batches = tuple(batches)
        self.header: Header = batches[0].data.header
        self.is_nominal = self.header.class_attribute.is_nominal
        self.has_priors = all(batch.priors is not None for batch in batches)
        self.actual: Floats = np.concatenate([batch.data.targets for batch in batches])
        self.weights: Floats = np.concatenate([batch.data.weights for batch in batches])
        self._raw: Floats = np.concatenate([batch.distribution for batch in batches])
        self.distribution = within_bounds(self._raw, self.header)
        self.predicted: Floats = np.concatenate([batch.predicted for batch in batches])
        self._labelled: Bools = ~np.isnan(self.actual)
        self._classified: Bools = self._labelled & ~np.isnan(self.predicted)
        self.total_weight = total(self.weights[self._labelled])
        self.ignored = total(self.weights[~self._labelled])
        self.unclassified = total(self.weights[self._labelled & ~self._classified])
        self.classified = self.total_weight - self.unclassified

    @property
    def rows(self) -> Ints:
        """For each entry of `actual`, `predicted` and `distribution`, its row in the data."""
        return np.concatenate(
            [np.arange(len(each.data)) if each.rows is None else each.rows for each in self.batches]
        )

    @property
    def has_densities(self) -> bool:
        """Whether the entropies and regions are defined, as they always are for labels."""
        given = all(batch.densities is not None for batch in self.batches)
        return self.is_nominal or given or self.classified == 0

    @cached_property
    def correct(self) -> float:
        self._need_labels()
        return total(self.weights[self.actual == self.predicted])

    @cached_property
    def incorrect(self) -> float:
        self._need_labels()
        return total(self.weights[self._classified & (self.actual != self.predicted)])

    @property
    def accuracy(self) -> float:
        """From 0 to 1."""
        return divide(self.correct, self.total_weight)

    @property
    def error_rate(self) -> float:
        """The share of wrong labels or, for a numeric class, the root mean squared error."""
        if self.is_nominal:
            return divide(self.incorrect, self.total_weight)
        return self.root_mean_squared_error

    def percent(self, weight: float) -> float:
        """A weight, such as `correct`, as a percentage of `total_weight`."""
        return divide(100 * weight, self.total_weight)

    @cached_property
    def confusion(self) -> Confusion:
        """The matrix, and precision, recall and the other rates of each class."""
        self._need_labels()
        size = self.header.outputs
        require_memory(32 * size * size, f"The confusion matrix of {size:,} classes")
        cells = (self.actual * size + self.predicted)[self._classified].astype(np.intp)
        matrix = np.bincount(cells, self.weights[self._classified], size * size)
        return Confusion(matrix.astype(np.float64).reshape(size, size), self.classified)

    @property
    def kappa(self) -> float:
        return self.confusion.kappa

    @property
    def mean_absolute_error(self) -> float:
        return self._model_errors[0]

    @property
    def root_mean_squared_error(self) -> float:
        return self._model_errors[1]

    @property
    def class_range(self) -> float:
        """The scale of a numeric class, against which an error is large or small."""
        return range_of(self.actual, self.predicted)

    @property
    def relative_absolute_error(self) -> float:
        """In percent of the error of predicting the priors."""
        return divide(100 * self.mean_absolute_error, self._prior_errors[0])

    @property
    def root_relative_squared_error(self) -> float:
        """In percent of the error of predicting the priors."""
        return divide(100 * self.root_mean_squared_error, self._prior_errors[1])

    @property
    def correlation(self) -> float:
        if self.is_nominal:
            raise DataError("A correlation needs a numeric class.")
        rows = self._classified
        return pearson(self.actual[rows], self.predicted[rows], self.weights[rows], self.classified)

    def score(self, metric: str | Scorer, positive: str | None = None) -> float:
        """A metric by name, such as `f1`. By default the rarer of two labels is the positive."""
        if isinstance(metric, str):
            only_class = Header(self.header.relation, (self.header.class_attribute,), 0)
            classes = Dataset(only_class, self.actual[:, None], self.weights)
            metric = find_metric(metric).on(classes, positive)
        return metric(self.actual, self.weights, self._raw, self.predicted)

    def curve(self, label: int | str) -> Curve:
        """The threshold curve of one class, by name or by index."""
        self._need_labels()
        if isinstance(label, str) and label not in self.header.classes:
            known = ", ".join(self.header.classes)
            raise DataError(f"The class has no label {label!r}. Its labels are: {known}.")
        index = self.header.classes.index(label) if isinstance(label, str) else label
        rows = self._labelled
        scores = self._raw[:, index][rows]
        return threshold_curve(scores, self.actual[rows] == index, self.weights[rows])

    @property
    def roc_areas(self) -> Floats:
        return self._areas[:, 0]

    @property
    def prc_areas(self) -> Floats:
        return self._areas[:, 1]

    @cached_property
    def prior_entropy(self) -> float:
        """Bits needed to send the classes, given the priors."""
        if not self.is_nominal:
            return self._bits(density_scores.prior_log_densities)
        return self._weighted_sum(-_log2(self._true_class_chances[1]))

    @cached_property
    def scheme_entropy(self) -> float:
        """Bits needed to send the classes, given the model."""
        if not self.is_nominal:
            return self._bits(density_scores.scheme_log_densities)
        return self._weighted_sum(-_log2(self._true_class_chances[0]))

    @property
    def information_score(self) -> float:
        """Kononenko and Bratko's score, in bits."""
        predicted, prior = self._true_class_chances
        with np.errstate(invalid="ignore"):
            gained = _log2(predicted) - _log2(prior)
            lost = _log2(1 - predicted) - _log2(1 - prior)
        return self._weighted_sum(np.where(predicted >= prior, gained, -lost))

    @property
    def relative_information_score(self) -> float:
        """In percent of `prior_entropy`."""
        mean_score = divide(self.information_score, self.classified)
        return divide(100 * mean_score, divide(self.prior_entropy, self.classified))

    @property
    def coverage(self) -> float:
        """Percent of rows whose class is in the likeliest labels or intervals worth 0.95."""
        return self.percent(self._weighted_sum(self._regions[0]))

    @property
    def region_size(self) -> float:
        """The mean size of those regions, in percent of all labels or of the class's range."""
        weights = self.weights[self._classified]
        return self.percent(total(weights * self._regions[1] / self.header.outputs))

    @property
    def margins(self) -> tuple[Floats, Floats]:
        """For each row with a class: its probability less the largest other, and its weight."""
        self._need_labels()
        others = self.distribution[self._labelled]
        true_cells = (np.arange(len(others)), self.actual[self._labelled].astype(np.intp))
        own = others[true_cells]
        others[true_cells] = 0
        return own - others.max(axis=1), self.weights[self._labelled]

    def total_cost(self, costs: CostMatrix) -> float:
        costs.check_fits(self.header)
        per_row = [costs.of_rows(batch.data, batch.predicted) for batch in self.batches]
        return total((np.concatenate(per_row) * self.weights)[self._labelled])

    def _need_labels(self) -> None:
        if not self.is_nominal:
            raise DataError("This statistic needs a nominal class.")

    def _need_densities(self) -> None:
        if not self.has_densities:
            raise DataError("This statistic needs a nominal class, or a model with densities.")

    def _bits(self, log_densities: Callable[[Scored], Floats]) -> float:
        self._need_densities()
        logs = np.concatenate([log_densities(batch) for batch in self.batches])
        return self._weighted_sum(-logs[self._classified] / math.log(2))

    def _weighted_sum(self, per_classified_row: Floats) -> float:
        return total(per_classified_row * self.weights[self._classified])

    @cached_property
    def _true_classes(self) -> Ints:
        self._need_labels()
        return self.actual[self._classified].astype(np.intp)

    def _priors_of(self, batch: Scored) -> Floats:
        priors = np.nan if batch.priors is None else batch.priors
        return np.broadcast_to(priors, batch.distribution.shape)

    @cached_property
    def _model_errors(self) -> tuple[float, float]:
        return self._errors(lambda batch: batch.distribution)

    @cached_property
    def _prior_errors(self) -> tuple[float, float]:
        return self._errors(self._priors_of)

    def _errors(self, outputs_of: Callable[[Scored], Floats]) -> tuple[float, float]:
        absolute, squared = [], []
        with np.errstate(all="ignore"):
            for batch in self.batches:
                errors = misses(outputs_of(batch), batch.data.targets, nominal=self.is_nominal)
                absolute.append(row_totals(np.abs(errors)))
                squared.append(row_totals(errors * errors))
            sums = [
                total((self.weights * np.concatenate(rows) / self.header.outputs)[self._classified])
                for rows in (absolute, squared)
            ]
            mean_square = divide(sums[1], self.classified)
            return divide(sums[0], self.classified), float(np.sqrt(mean_square))

    @cached_property
    def _true_class_chances(self) -> tuple[Floats, Floats]:
        classes = self._true_classes
        predicted = self.distribution[np.flatnonzero(self._classified), classes]
        priors = [
            self._priors_of(batch)[np.arange(len(batch.data)), batch.data.y]
            for batch in self.batches
        ]
        smallest = math.ulp(0)
        prior = np.concatenate(priors)[self._classified]
        return np.maximum(predicted, smallest), np.maximum(prior, smallest)

    @cached_property
    def _regions(self) -> tuple[Floats, Floats]:
        if not self.is_nominal:
            self._need_densities()
            by_batch = [density_scores.regions(batch, _REGION_LEVEL) for batch in self.batches]
            covered, shares = np.concatenate(by_batch, axis=1)[:, self._classified]
            return covered, shares
        classes = self._true_classes
        chances = self.distribution[self._classified]
        likeliest_first = np.argsort(chances, axis=1, kind="stable")[:, ::-1]
        running = np.cumsum(np.take_along_axis(chances, likeliest_first, axis=1), axis=1)
        sizes = 1 + (running[:, :-1] < _REGION_LEVEL).sum(axis=1)
        true_places = (likeliest_first == classes[:, None]).argmax(axis=1)
        return (true_places < sizes).astype(np.float64), sizes.astype(np.float64)

    @cached_property
    def _areas(self) -> Floats:
        def areas(index: int) -> tuple[float, float]:
            curve = self.curve(index)
            return curve.roc_area, curve.prc_area

        return np.array(parallel_map(areas, range(self.header.outputs)))


def range_of(actual: Floats, predicted: Floats) -> float:
    """Of the actual values or, if none is known, the predicted. Of a single value, its size."""
    for values in (actual[np.isfinite(actual)], predicted[np.isfinite(predicted)]):
        if len(values):
            return float(values.max()) - float(values.min()) or abs(float(values[0]))
    return 0.0


def _log2(values: Floats) -> Floats:
    return log(values) / math.log(2)
