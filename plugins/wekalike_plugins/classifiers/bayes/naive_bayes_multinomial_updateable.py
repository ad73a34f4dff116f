"""Naive Bayes over word counts that can go on learning."""

from wekalike.plugin import Dataset, Floats, Header, UpdateableClassifier
from wekalike_plugins.classifiers.bayes.naive_bayes_multinomial import (
    MultinomialModel,
    NaiveBayesMultinomial,
)


class RunningMultinomialModel(MultinomialModel):
    """Shows its counts as they stand."""

    @property
    def priors(self) -> Floats:
        return self.class_counts

    def describe(self, header: Header) -> str:
        title = "The class counts (including Laplace correction)"
        return self._layout(header, title, self.word_counts / self.smoothed_totals)


class NaiveBayesMultinomialUpdateable(NaiveBayesMultinomial, UpdateableClassifier):
    """NaiveBayesMultinomial that can learn row by row.

    Learnt figures
    --------------
    `fitted.model.class_counts` and `fitted.model.word_counts` are the counts, each starting from
    1. The second has a row per word and a column per class.

    References
    ----------
    McCallum and Nigam (1998), A Comparison of Event Models for Naive Bayes Text Classification.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import NaiveBayesMultinomialUpdateable
    >>> iris = wekalike.load_dataset("iris")
    >>> fitted = NaiveBayesMultinomialUpdateable().fit(iris).update(iris.take(slice(10)))
    >>> fitted.model.class_counts.tolist()
    [61.0, 51.0, 51.0]
    """

    def train(self, data: Dataset) -> MultinomialModel:
        return RunningMultinomialModel.blank(data.header, self.decimal_places).learn(data)

    def update(self, model: MultinomialModel, data: Dataset) -> MultinomialModel:
        return model.learn(data)
