"""A NaiveBayesMultinomialUpdateable that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, header_of, options_of
from wekalike_plugins.classifiers.bayes.naive_bayes_multinomial_updateable import (
    NaiveBayesMultinomialUpdateable,
    RunningMultinomialModel,
)


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    if "m_lnFactorialCache" in saved:
        raise saved.not_covered("in an old version, which predicts by another formula")
    scheme = NaiveBayesMultinomialUpdateable(**options_of(saved))
    header = header_of(saved["m_headerInfo"])
    counts = np.column_stack(saved["m_probOfWordGivenClass"])
    model = RunningMultinomialModel(
        class_counts=saved["m_probOfClass"],
        word_counts=np.delete(counts, header.class_position, axis=0),
        word_totals=saved["m_wordsPerClass"] - len(header.features),
        decimal_places=scheme.decimal_places,
    )
    return Fitted(scheme=scheme, header=header, model=model)
