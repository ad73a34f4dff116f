"""Naive Bayes that can go on learning."""

from dataclasses import replace

from wekalike.plugin import Dataset, OptionError, UpdateableClassifier
from wekalike.plugin.data import stacked
from wekalike_plugins.classifiers.bayes.naive_bayes import NaiveBayes, NaiveBayesModel

_ROWS_FOR_PRECISION = 100


class NaiveBayesUpdateable(NaiveBayes, UpdateableClassifier):
    """NaiveBayes that can learn row by row.

    Numbers are rounded to a precision that the first batch sets. If that has fewer than two rows,
    the model keeps the rows that follow, and learns anew from them all until there are 100.

    Learnt figures
    --------------
    `fitted.model.priors` has the probability of each class. `fitted.model.labels.counts` has a row
    per label and `fitted.model.numbers.deviations` one per numeric attribute, each with a column
    per class. Without kernels, there is `fitted.model.numbers.means` too.

    References
    ----------
    John and Langley (1995), Estimating Continuous Distributions in Bayesian Classifiers.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import NaiveBayesUpdateable
    >>> iris = wekalike.load_dataset("iris")
    >>> fitted = NaiveBayesUpdateable().fit(iris).update(iris.take(slice(10)))
    >>> fitted.model.class_counts.tolist()
    [61.0, 51.0, 51.0]
    """

    def __post_init__(self) -> None:
        if self.discretize:
            raise OptionError(
                "NaiveBayesUpdateable cannot choose bins (-D) row by row. Use NaiveBayes."
            )

    def train(self, data: Dataset) -> NaiveBayesModel:
        return replace(super().train(data), early_rows=data if len(data) < 2 else None)

    def update(self, model: NaiveBayesModel, data: Dataset) -> NaiveBayesModel:
        if model.early_rows is None:
            return model.learn(data)
        rows = stacked(model.early_rows, data) if len(model.early_rows) else data
        early_rows = rows if len(rows) < _ROWS_FOR_PRECISION else None
        return replace(super().train(rows), early_rows=early_rows)
