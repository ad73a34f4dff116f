"""Dropping the rows that a classifier gets wrong."""

import functools
import itertools
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Bools,
    Classifier,
    Dataset,
    Ints,
    Job,
    Option,
    OptionError,
    default_scheme,
)
from wekalike.plugin.ensembles import fit_and_use
from wekalike.plugin.evaluation import Split, fold, stratify
from wekalike_plugins.filters._sampling import RowSampler


class RemoveMisclassified(RowSampler):
    """Drops the rows of the first batch that a classifier gets wrong, round after round.

    Rows with a missing class go too. Within FilteredClassifier, no test row is dropped.

    References
    ----------
    John (1995), Robust Decision Trees: Removing Outliers from Databases.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import RemoveMisclassified
    >>> len(RemoveMisclassified(classifier="J48").fit(wekalike.load_dataset("iris"))[1])
    147
    """

    classifier: Annotated[Classifier, Option("-W", "The classifier with its options.")] = (
        default_scheme("weka.classifiers.rules.ZeroR")
    )
    target: Annotated[
        int, Option("-C", "The attribute to predict, counted from 0; -1 for the class.", min=-1)
    ] = -1
    folds: Annotated[
        int, Option("-F", "Judge by cross-validation; below 2, on the training rows.", min=0)
    ] = 0
    tolerance: Annotated[
        float, Option("-T", "The largest error that is right for a numeric class.", min=0)
    ] = 0.1
    most_rounds: Annotated[
        int, Option("-I", "The most rounds; 0 goes on until none drops a row.")
    ] = 0
    invert: Annotated[bool, Option("-V", "Output the dropped rows instead.")] = False

    def sample(self, data: Dataset) -> Dataset:
        if self.target >= len(data.header.attributes):
            raise OptionError(
                f"RemoveMisclassified -C counts from 0 to {len(data.header.attributes) - 1}."
            )
        judged = data.with_class(data.header.class_position if self.target < 0 else self.target)
        kept, dropped = np.arange(len(data)), [np.empty(0, dtype=np.intp)]
        for _ in range(self.most_rounds) if self.most_rounds > 0 else itertools.count():
            if len(kept) < max(self.folds, 1):
                break
            if self.folds > 1:
                kept = stratify(judged, kept, self.folds)
            is_right = self._right_rows(judged, kept)
            dropped.append(kept[~is_right])
            kept = kept[is_right]
            if is_right.all():
                break
        return data.take(np.concatenate(dropped) if self.invert else kept)

    def _right_rows(self, data: Dataset, rows: Ints) -> Bools:
        splits = [Split(rows, rows)]
        if self.folds > 1:
            splits = [fold(rows, self.folds, number) for number in range(self.folds)]
        jobs = [Job(self.classifier, functools.partial(data.take, each.train)) for each in splits]
        predicted = np.concatenate(
            fit_and_use(jobs, lambda at, fitted: fitted.predict(data.take(splits[at].test)))
        )
        actual = data.targets[rows]
        tolerance = 0 if data.header.class_attribute.is_nominal else self.tolerance
        is_right: Bools = (predicted >= actual - tolerance) & (predicted <= actual + tolerance)
        return is_right
