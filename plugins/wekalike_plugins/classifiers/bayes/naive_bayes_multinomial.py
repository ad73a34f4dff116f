"""Naive Bayes over word counts."""

from dataclasses import replace
from typing import ClassVar, Self

import numpy as np

from wekalike.plugin import (
    Bools,
    Classifier,
    DataError,
    Dataset,
    Floats,
    Handles,
    Header,
    Model,
    require_memory,
)
from wekalike.plugin.java import exp, log, nonzero_num, num, row_totals, total
from wekalike_plugins.classifiers.bayes._likelihoods import word_scores
from wekalike_plugins.common.empty_classes import without_empty_winners
from wekalike_plugins.common.features import bounded, sparse_features


class MultinomialModel(Model):
    class_counts: Floats
    word_counts: Floats  # word by class
    word_totals: Floats  # by class
    decimal_places: int

    @classmethod
    def blank(cls, header: Header, decimal_places: int) -> Self:
        """The model before any row: every count is 1."""
        words, classes = len(header.features), len(header.classes)
        require_memory(24 * words * classes, f"Counting {words:,} words in {classes:,} classes")
        return cls(
            class_counts=np.ones(classes),
            word_counts=np.ones((words, classes)),
            word_totals=np.zeros(classes),
            decimal_places=decimal_places,
        )

    @property
    def priors(self) -> Floats:
        return self.class_counts / total(self.class_counts)

    @property
    def smoothed_totals(self) -> Floats:
        return self.word_totals + len(self.word_counts)

    def log_shares(self) -> Floats:
        return log(self.word_counts) - log(self.smoothed_totals)

    def learn(self, data: Dataset) -> Self:
        """The model after these rows too."""
        cells = sparse_features(data)
        if len(wrong := np.flatnonzero((cells.values < 0) | np.isinf(cells.values))):
            name = data.header.features[cells.columns[wrong[0]]].name
            raise DataError(
                f"NaiveBayesMultinomial needs counts, and {name!r} holds "
                f"{cells.values[wrong[0]]:g}. Use NaiveBayes, or the Normalize filter first."
            )
        class_counts = self.class_counts.copy()
        word_counts, word_totals = self.word_counts.copy(), self.word_totals.copy()
        rows = cells.entry_rows()
        labels, amounts = data.y[rows], cells.values * data.weights[rows]
        places = cells.columns.astype(np.intp) * len(class_counts) + labels
        np.add.at(class_counts, data.y, data.weights)
        np.add.at(word_counts.reshape(-1), places, amounts)
        np.add.at(word_totals, labels, amounts)
        return replace(
            self, class_counts=class_counts, word_counts=word_counts, word_totals=word_totals
        )

    def distribution(self, data: Dataset) -> Floats:
        empty = np.flatnonzero(self.class_counts == 1).tolist()
        return without_empty_winners(self._probabilities, data, empty)

    def describe(self, header: Header) -> str:
        title = "The independent probability of a class"
        return self._layout(header, title, exp(self.log_shares()))

    def validate(self, header: Header) -> None:
        classes = len(header.classes)
        by_class = self.class_counts.shape == self.word_totals.shape == (classes,)
        if not by_class or self.word_counts.shape != (len(header.features), classes):
            raise ValueError("the counts do not fit the attributes")

    def _probabilities(self, data: Dataset, allowed: Bools) -> Floats:
        cells = sparse_features(data)
        scores = word_scores(cells.starts, cells.columns, bounded(cells.values), self.log_shares())
        scores[:, ~allowed] = -np.inf
        products = exp(scores - scores.max(axis=1, keepdims=True)) * self.priors
        return products / row_totals(products)[:, None]

    def _layout(self, header: Header, title: str, shares: Floats) -> str:
        places = self.decimal_places
        lines = [title, "-" * len(title)]
        for label, prior in zip(header.classes, self.priors, strict=True):
            lines.append(f"{label}\t{num(prior, places)}")
        lines += ["", "The probability of a word given the class", "-" * 41]
        lines.append("\t".join(["", *header.classes, ""]))
        # A real vocabulary is so large that the usual decimals would give a table of zeros.
        text = (
            nonzero_num if 2 * np.count_nonzero(shares < 0.5 * 10.0**-places) > shares.size else num
        )
        for word, row in zip(header.features, shares.tolist(), strict=True):
            lines.append("\t".join([word.name, *(text(share, places) for share in row), ""]))
        return "\n".join(lines) + "\n"


class NaiveBayesMultinomial(Classifier):
    """Naive Bayes for text: each attribute is the count of a word.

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
    >>> from wekalike.classifiers import NaiveBayesMultinomial
    >>> fitted = NaiveBayesMultinomial().fit(wekalike.load_dataset("iris"))
    >>> fitted.model.word_counts[0].round().tolist()
    [251.0, 298.0, 330.0]
    """

    handles = Handles.NUMERIC_ATTRIBUTES | Handles.NOMINAL_CLASS | Handles.WEIGHTS
    needs_counts = True
    waived_checks: ClassVar = {"units": "the attributes are counts, which have no other units"}

    def train(self, data: Dataset) -> MultinomialModel:
        return MultinomialModel.blank(data.header, self.decimal_places).learn(data)
