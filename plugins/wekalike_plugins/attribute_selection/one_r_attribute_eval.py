"""Judging each attribute by the one rule that it gives."""

from typing import Annotated

import numpy as np

from wekalike.plugin import (
    AttributeEvaluator,
    Classifier,
    Dataset,
    Floats,
    Handles,
    Header,
    Option,
    Random,
    parallel_map,
)
from wekalike.plugin.evaluation import Split, cross_validation_splits
from wekalike_plugins.attribute_selection._by_classifier import evaluated


class OneRAttributeEval(AttributeEvaluator):
    """Scores each attribute by the percentage of rows that OneR gets right with it alone.

    References
    ----------
    Holte (1993), Very Simple Classification Rules Perform Well on Most Commonly Used Datasets.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import OneRAttributeEval
    >>> iris = wekalike.load_dataset("iris")
    >>> wekalike.searches.Ranker(count=2).select(OneRAttributeEval(), iris).names
    ['petalwidth', 'petallength']
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.UNLABELLED_ROWS

    on_training: Annotated[bool, Option("-D", "Test on the training rows, with no folds.")] = False
    fold_seed: Annotated[int, Option("-S", "Seed of the folds.")] = 1
    folds: Annotated[int, Option("-F", "The number of folds; less than 2 counts as 2.")] = 10
    min_bucket: Annotated[int, Option("-B", "OneR's least bucket size.", min=1)] = 6

    def __post_init__(self) -> None:
        object.__setattr__(self, "folds", max(self.folds, 2))

    def merits(self, data: Dataset) -> Floats:
        one_r = Classifier.from_spec(f"weka.classifiers.rules.OneR -B {self.min_bucket}")
        splits = [Split(np.arange(len(data)), np.arange(len(data)))]
        if not self.on_training:
            splits = cross_validation_splits(data, self.folds, Random(self.fold_seed))

        def percent_right(column: int) -> float:
            pair = data.select([column, data.header.class_position]).compacted()
            return (1 - evaluated(one_r, pair, splits).error_rate) * 100

        return np.array(parallel_map(percent_right, data.header.feature_indices, progress=True))

    def describe(self, header: Header) -> str:
        way = f"{self.folds} fold cross validation for evaluating"
        if self.on_training:
            way = "training data for evaluation of"
        return (
            f"\tOneR feature evaluator.\n\n\tUsing {way} attributes.\n"
            f"\tMinimum bucket size for OneR: {self.min_bucket}\n"
        )
