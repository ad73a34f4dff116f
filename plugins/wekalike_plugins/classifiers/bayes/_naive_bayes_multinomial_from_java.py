"""A NaiveBayesMultinomial that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Floats, Header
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
    word_totals = exp(-unseen) - len(header.features)
    model = MultinomialModel(
        class_counts=_class_counts(saved["m_probOfClass"], word_totals),
        word_counts=exp(np.delete(log_shares, header.class_position, axis=0) - unseen),
        word_totals=word_totals,
        decimal_places=scheme.decimal_places,
    )
    return Fitted(scheme=scheme, header=header, model=model)


def _class_counts(shares: Floats, word_totals: Floats) -> Floats:
    """WEKA keeps only shares of the counts, which start from 1.

    If the rarest class has no word and the others' shares are whole multiples of its share, it is
    taken to have had no row. That gives the counts, which keep it from being predicted.
    """
    rarest = shares.argmin()
    multiples = shares / shares[rarest]
    counts: Floats = multiples.round()
    is_empty = abs(word_totals[rarest]) < 1e-6 and np.allclose(multiples, counts, rtol=1e-12)
    return counts if is_empty and counts.max() > 1 else shares
