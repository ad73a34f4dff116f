"""Naive Bayes that can go on learning."""

from wekalike.plugin import Dataset, OptionError, UpdateableClassifier
from wekalike_plugins.classifiers.bayes.naive_bayes import NaiveBayes, NaiveBayesModel


class NaiveBayesUpdateable(NaiveBayes, UpdateableClassifier):
    """NaiveBayes that can learn row by row.

    Numbers are rounded to a precision that the first batch sets. The command line builds its full
    model from an empty batch, and so with a precision of 0.01.
    """

    def __post_init__(self) -> None:
        if self.discretize:
            raise OptionError(
                "NaiveBayesUpdateable cannot choose bins (-D) row by row. Use NaiveBayes."
            )

    def update(self, model: NaiveBayesModel, data: Dataset) -> NaiveBayesModel:
        return model.learn(data)
