"""Finding a label that another program has spelt in its own way."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from wekalike.arrays import Floats

_SPREADSHEET_ERRORS = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR!"

MISSING_NUMBERS = frozenset(f"NA N/A n/a <NA> null NULL NaN nan {_SPREADSHEET_ERRORS}".split())
"""Missing in a CSV column that is otherwise numbers. Among labels they are labels."""

_MISSING_WORDS = {word.lower() for word in MISSING_NUMBERS} | {
    *("", "?", "-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "n.a.", "nat", "nil", "none"),
    *("unknown", "missing", "not available", "never", "pending", "tbd", "tba"),
}
_TRUTH_VALUES = {"false": "0", "true": "1"}
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_WHOLE_FLOAT = re.compile(r"(-?[0-9]+)\.0")
_PADDED_NUMBER = re.compile(r"(-?)0*([0-9]+)(?:(\.[0-9]*?)0*)?")


def means_missing(text: str) -> bool:
    """Whether a text marks a gap in a column that is known to hold numbers or dates."""
    return text.strip().lower() in _MISSING_WORDS


def plainest(label: str) -> str:
    """Without what differs by accident. In codes as short as `Aa`, the case is meant."""
    plain = " ".join(unicodedata.normalize("NFKC", label).translate(_STRAIGHT_QUOTES).split())
    return plain.casefold().removesuffix(".") if len(plain) > 2 else plain


def label_indices(texts: Sequence[str], labels: Sequence[str], *, by_value: bool = False) -> Floats:
    """The index of each text among the labels, or NaN.

    A text that is no label stands for the only label with its meaning: `True`, `TRUE`, `1` and
    `1.0` are one value, and so is an accented letter as one character or as two, and a label with
    and without single quotes around it. With `by_value`, so are `02134` and `2134`, and `Plus`
    and `plus`.
    """
    exact = {label: index for index, label in enumerate(labels)}
    indices = np.array([exact.get(text, np.nan) for text in texts], dtype=np.float64)
    if (others := np.flatnonzero(np.isnan(indices))).size:
        meanings = [_meaning(label, by_value) for label in labels]
        counts = Counter(meanings)
        alike = {meaning: index for index, meaning in enumerate(meanings) if counts[meaning] == 1}
        indices[others] = [
            alike.get(_meaning(texts[other], by_value), np.nan) for other in others.tolist()
        ]
    return indices


def _meaning(text: str, by_value: bool) -> str:
    if len(text) > 1 and text[0] == text[-1] == "'":
        text = text[1:-1]
    if by_value and (number := _PADDED_NUMBER.fullmatch(text)):
        return "".join(number.groups("")).removesuffix(".")
    if whole := _WHOLE_FLOAT.fullmatch(text):
        return whole[1]
    if truth := _TRUTH_VALUES.get(text.lower()):
        return truth
    return plainest(text) if by_value else unicodedata.normalize("NFC", text)
