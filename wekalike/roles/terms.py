"""The words, labels or leading characters that each row of a column holds."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Dataset
from wekalike.data.labels import indices_of

WORDS, WHOLE = -1, 0
"""How a text becomes terms. A positive number takes that many leading characters."""

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"  # These scripts put no spaces between words.
_VOWEL_SIGNS = "\u0900-\u0963\u0981-\u0dff\u0e31-\u0e4e"  # \w lacks those of South Asia.
_WORD = re.compile(rf"[{_IDEOGRAPHS}]|(?:[^\W_{_IDEOGRAPHS}]|[{_VOWEL_SIGNS}])+")
_ASCII_WORD = re.compile("[a-z0-9]+")


class Occurrences(NamedTuple):
    """Row `rows[i]` holds the term `terms[i]`, an index into `vocabulary`."""

    vocabulary: Sequence[str]
    rows: Ints
    terms: Ints

    def under(self, places: dict[str, int]) -> "Occurrences":
        """Only the terms that have a place, numbered by it."""
        terms = np.array([places.get(term, -1) for term in self.vocabulary], np.intp)[self.terms]
        known = terms >= 0
        return Occurrences((), self.rows[known], terms[known])


def occurrences(data: Dataset, column: int, cut: int) -> Occurrences:
    """Each text is split once for all the folds that share its table."""
    labels = data.header.attributes[column].labels
    texts = labels or data.pools.get(column, ())
    codes = indices_of(data.column(column))
    if len(data) == 1:
        own = _terms(texts[codes[0]], cut) if codes[0] >= 0 else []
        return Occurrences(own, np.zeros(len(own), np.intp), np.arange(len(own)))
    key = ("terms", int(data.columns[column]), cut, labels)
    vocabulary, starts, terms = data.table.derived(key, lambda: _split(texts, cut))
    sizes = np.append(np.diff(starts), 0)[codes]
    rows = np.repeat(np.arange(len(data)), sizes)
    offsets = starts[codes] - (np.cumsum(sizes) - sizes)
    return Occurrences(vocabulary, rows, terms[np.arange(len(rows)) + offsets[rows]])


def _split(texts: Iterable[str], cut: int) -> tuple[list[str], Ints, Ints]:
    """The vocabulary is sorted, so that no result depends on the rows outside a fold."""
    split = [_terms(text, cut) for text in texts]
    vocabulary = sorted({term for terms in split for term in terms})
    places = {term: place for place, term in enumerate(vocabulary)}
    flat = np.array([places[term] for terms in split for term in terms], dtype=np.intp)
    return vocabulary, np.cumsum([0, *map(len, split)]), flat


def _terms(text: str, cut: int) -> list[str]:
    if cut != WORDS:
        return [text[: cut or None]]
    if text.isascii():
        return list(dict.fromkeys(_ASCII_WORD.findall(text.lower())))
    return list(dict.fromkeys(_WORD.findall(unicodedata.normalize("NFKC", text).casefold())))
