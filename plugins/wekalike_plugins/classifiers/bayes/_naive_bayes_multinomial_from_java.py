"""A NaiveBayesMultinomial that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, header_of, options_of
from wekalike.plugin.java import exp
from wekalike_plugins.classifiers.bayes.naive_bayes_multinomial import (
    MultinomialModel,
    NaiveBayesMultinomial,
)


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    scheme, header = NaiveBayesMultinomial(**options_of(saved)), header_of(saved["m_headerInfo"])
    log_shares = np.column_stack(saved["m_probOfWordGivenClass"])
    # The class's own place holds the share of a word that was never seen, whose count is 1.
    unseen = log_shares[header.class_position]
    model = MultinomialModel(
        class_counts=saved["m_probOfClass"],  # WEKA keeps only their shares.
        word_counts=exp(np.delete(log_shares, header.class_position, axis=0) - unseen),
        word_totals=exp(-unseen) - len(header.features),
        decimal_places=scheme.decimal_places,
    )
    return Fitted(scheme=scheme, header=header, model=model)
