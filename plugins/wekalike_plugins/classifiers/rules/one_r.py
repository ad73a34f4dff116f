"""A rule that tests one attribute."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from wekalike.plugin import Classifier, Dataset, Floats, Header, Ints, Model, Option
from wekalike.plugin.java import java_text
from wekalike_plugins.classifiers.rules._buckets import fill_buckets
from wekalike_plugins.classifiers.rules.zero_r import fallback_model


class OneRule(Model):
    attribute: int
    borders: Floats  # between the buckets of a numeric attribute
    predictions: Ints  # the class of each bucket or label
    missing_prediction: int | None  # None if no training row lacked the attribute
    correct: int
    rows: int
    majority: int = 0  # the class of a missing value without a prediction of its own

    def distribution(self, data: Dataset) -> Floats:
        values = data.column(self.attribute)
        known = np.flatnonzero(~np.isnan(values))
        if data.header.attributes[self.attribute].is_nominal:
            buckets = values[known].astype(np.intp)
        else:
            buckets = np.searchsorted(self.borders, values[known], side="right")
        predicted = np.full(len(data), self._class_if_missing)
        predicted[known] = self.predictions[buckets]
        distribution = np.zeros((len(data), len(data.header.classes)))
        distribution[np.arange(len(data)), predicted] = 1
        return distribution

    def describe(self, header: Header) -> str:
        attribute = header.attributes[self.attribute]
        tests = attribute.labels if attribute.is_nominal else self._border_tests()
        outcomes = list(zip(tests, self.predictions.tolist(), strict=True))
        if self.missing_prediction is not None:
            outcomes.append(("?", self.missing_prediction))
        lines = "".join(f"\t{test}\t-> {header.classes[label]}\n" for test, label in outcomes)
        return f"{attribute.name}:\n{lines}({self.correct}/{self.rows} instances correct)\n"

    def validate(self, header: Header) -> None:
        if self.attribute not in header.feature_indices:
            raise ValueError("the rule tests no attribute")
        attribute = header.attributes[self.attribute]
        buckets = len(attribute.labels) if attribute.is_nominal else self.borders.size + 1
        if self.predictions.shape != (buckets,) or self.borders.ndim != 1:
            raise ValueError("the buckets do not fit the attribute")
        labels = np.append(self.predictions, self._class_if_missing)
        if labels.min() < 0 or labels.max() >= len(header.classes):
            raise ValueError("the rule predicts no class")

    @property
    def _class_if_missing(self) -> int:
        return self.majority if self.missing_prediction is None else self.missing_prediction

    def _border_tests(self) -> tuple[str, ...]:
        borders = list(map(java_text, self.borders))
        last = f">= {borders[-1]}" if borders else "not ?"
        return (*(f"< {border}" for border in borders), last)


class _Buckets(NamedTuple):
    borders: Floats
    predictions: Ints
    correct: int


class OneR(Classifier):
    """Predicts from the one attribute that alone gets the most training rows right.

    A value that no training row has gets the most frequent class.

    Learnt figures
    --------------
    `model.attribute` is the position of the attribute, `model.borders` part its values if it is
    numeric, and `model.predictions` are their classes. `model.correct` counts the right rows.

    References
    ----------
    Holte (1993), Very Simple Classification Rules Perform Well on Most Commonly Used Datasets.
    Machine Learning 11.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import OneR
    >>> fitted = OneR().fit(load_dataset("iris"))
    >>> fitted.model.attribute, fitted.model.correct
    (3, 144)
    """

    min_bucket_size: Annotated[
        int, Option("-B", "Rows of one class that an interval of a number needs.", min=0)
    ] = 6

    def train(self, data: Dataset) -> Model:
        best = max(self._rules(data), key=lambda rule: rule.correct, default=None)
        return best or fallback_model(self, data)

    def _rules(self, data: Dataset) -> Iterator[OneRule]:
        labels, classes = data.y, len(data.header.classes)
        majority = int(np.bincount(labels).argmax())
        for column in data.header.feature_indices:
            attribute, values = data.header.attributes[column], data.column(column)
            known = ~np.isnan(values)
            if attribute.is_nominal:
                size = len(attribute.labels)
                buckets = _label_buckets(values[known], labels[known], size, classes, majority)
            elif known.any():
                buckets = self._number_buckets(values[known], labels[known], classes)
            else:
                continue
            missing = np.bincount(labels[~known], minlength=classes)
            yield OneRule(
                attribute=column,
                borders=buckets.borders,
                predictions=buckets.predictions,
                missing_prediction=int(missing.argmax()) if missing.any() else None,
                correct=buckets.correct + int(missing.max()),
                rows=len(data),
                majority=majority,
            )

    def _number_buckets(self, values: Floats, labels: Ints, classes: int) -> _Buckets:
        order = np.argsort(values)
        values = values[order]
        starts, majorities, correct = fill_buckets(
            values, labels[order], classes, self.min_bucket_size
        )
        changes = np.diff(majorities, prepend=-1) != 0
        starts = starts[changes][1:]
        below, above = values[starts - 1], values[starts]
        with np.errstate(over="ignore", invalid="ignore"):
            middles = (below + above) / 2
        borders = np.where((below < middles) & (middles <= above), middles, above)
        return _Buckets(borders, majorities[changes], correct)


def _label_buckets(
    values: Floats, labels: Ints, size: int, classes: int, majority: int
) -> _Buckets:
    # Only the pairs that occur are counted, since labels times classes can be vast.
    pairs, counts = np.unique(values.astype(np.intp) * classes + labels, return_counts=True)
    buckets, pair_labels = np.divmod(pairs, classes)
    order = np.lexsort((-counts, buckets))
    winners = order[np.diff(buckets, prepend=-1) != 0]
    predictions = np.full(size, majority, dtype=np.intp)
    predictions[buckets[winners]] = pair_labels[winners]
    return _Buckets(np.empty(0), predictions, int(counts[winners].sum()))
