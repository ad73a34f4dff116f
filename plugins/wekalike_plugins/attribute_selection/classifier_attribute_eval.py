"""Judging single attributes by a classifier's cross-validation."""

from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import AttributeEvaluator, Dataset, Floats, Header, Option
from wekalike_plugins.attribute_selection._by_classifier import CrossValidatingEvaluator


class ClassifierAttributeEval(CrossValidatingEvaluator, AttributeEvaluator):
    """Scores each attribute by what a cross-validated classifier gains from it.

    The gain is over having no attribute or, with -L, over having all the others.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import ClassifierAttributeEval
    >>> evaluator = ClassifierAttributeEval(classifier="J48")
    >>> wekalike.searches.Ranker(count=1).select(evaluator, wekalike.load_dataset("iris")).names
    ['petalwidth']
    """

    checked_with: ClassVar = "-B NaiveBayes -F 2 -T -1"

    leave_one_out: Annotated[
        bool, Option("-L", "Score what is lost without the attribute, given all the others.")
    ] = False
    slots: Annotated[
        int,
        Option(
            "-execution-slots", "Accepted for WEKA's scripts; --threads sets the threads.", min=0
        ),
    ] = 1

    def merits(self, data: Dataset) -> Floats:
        scorer, features = self.scorer(data), data.header.feature_indices
        start = features if self.leave_one_out else ()
        usual, changed = scorer.merit(start), np.array(scorer.neighbour_merits(start, features))
        gains: Floats = usual - changed if self.leave_one_out else changed - usual
        return gains

    def describe(self, header: Header) -> str:
        way = "(leave one out)" * self.leave_one_out
        return f"\tClassifier feature evaluator {way}\n\n\tUsing {super().describe(header)}\n"
