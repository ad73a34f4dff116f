"""Finding a label that another program has spelt in its own way."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from wekalike.arrays import Floats

_TRUTH_VALUES = {"false": "0", "true": "1"}
_WHOLE_FLOAT = re.compile(r"(-?[0-9]+)\.0")


def label_indices(texts: Sequence[str], labels: Sequence[str]) -> Floats:
    """The index of each text among the labels, or NaN.

    A text that is no label stands for the only label with its meaning: `True`, `TRUE`, `1` and
    `1.0` are one value, and so is an accented letter as one character or as two, and a label with
    and without single quotes around it.
    """
    exact = {label: index for index, label in enumerate(labels)}
    indices = np.array([exact.get(text, np.nan) for text in texts], dtype=np.float64)
    if (others := np.flatnonzero(np.isnan(indices))).size:
        meanings = [_meaning(label) for label in labels]
        counts = Counter(meanings)
        alike = {meaning: index for index, meaning in enumerate(meanings) if counts[meaning] == 1}
        indices[others] = [alike.get(_meaning(texts[other]), np.nan) for other in others]
    return indices


def _meaning(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] == "'":
        text = text[1:-1]
    if whole := _WHOLE_FLOAT.fullmatch(text):
        return whole[1]
    return _TRUTH_VALUES.get(text.lower()) or unicodedata.normalize("NFC", text)
