"""Features of free text, and of labels too many to learn from one by one."""

import functools
import math
from collections.abc import Iterator

import numpy as np

from wekalike.arrays import Array, Bools, Floats, Ints
from wekalike.data import Attribute, Dataset, Header, Kind
from wekalike.data.header import MOST_LABELS
from wekalike.java.random import Random
from wekalike.roles.features import Features, Made
from wekalike.roles.targets import SIGNIFICANT, Targets
from wekalike.roles.terms import WHOLE, WORDS, Occurrences, occurrences

_FEWEST_TERMS, _MOST_WORDS = 5, 100
_FEW_ROWS = 500
_LIKELY = 1.5
"""The standard errors by which a label's mean must follow the class, or it is only noise."""
_RAREST_SHARE = 0.002
_PARTS = 10
_PREFIXES = (1, 2, 3)
_LONGEST_CODE = 10


class _TermFeatures(Features):
    cut: int
    terms: tuple[str, ...]

    def validate(self, header: Header) -> None:
        if header.attributes[self.columns[0]].kind not in (Kind.NOMINAL, Kind.STRING):
            raise ValueError("terms are taken from a column without text")

    @functools.cached_property
    def _places(self) -> dict[str, int]:
        return {term: place for place, term in enumerate(self.terms)}

    def _found(self, data: Dataset) -> Occurrences:
        return occurrences(data, self.columns[0], self.cut).under(self._places)


class TermFlags(_TermFeatures):
    """1 where a row holds a term, and 0 elsewhere."""

    def cells(self, data: Dataset) -> Floats:
        found, cells = self._found(data), np.zeros((len(data), len(self.terms)))
        cells[found.rows, found.terms] = 1
        return cells


class TermEffects(_TermFeatures):
    """The mean of the class among the training rows that share a row's terms."""

    effects: Floats
    means: Floats

    def validate(self, header: Header) -> None:
        super().validate(header)
        if self.effects.shape != (len(self.terms), *self.means.shape):
            raise ValueError("the effects do not fit the terms")

    def cells(self, data: Dataset) -> Floats:
        found = self._found(data)
        return _estimates(found.rows, self.effects[found.terms], self.means, len(data), self.cut)


def text_features(data: Dataset, column: int, targets: Targets | None) -> Iterator[Made]:
    """The most telling words one by one and, if the others tell something too, a score of all."""
    found = occurrences(data, column, WORDS)
    words, is_covered = _telling_terms(data, found, targets, _MOST_WORDS)
    yield _flags(data, column, WORDS, words)
    if targets is None:
        return
    others = ~is_covered[found.terms]
    rest = found._replace(rows=found.rows[others], terms=found.terms[others])
    if targets.follow(_effects(data, column, WORDS, rest, targets).cells):
        yield _effects(data, column, WORDS, found, targets)


def label_features(data: Dataset, column: int, targets: Targets | None) -> Iterator[Made]:
    """The mean of the class for each label or, without a class, the commonest labels."""
    found = occurrences(data, column, WHOLE)
    if targets is None:
        yield _flags(data, column, WHOLE, _telling_terms(data, found, None, MOST_LABELS)[0])
        return
    labels = [found.vocabulary[term] for term in np.unique(found.terms).tolist()]
    cuts = [WHOLE]
    if all(len(label) <= _LONGEST_CODE and any(map(str.isdigit, label)) for label in labels):
        # Codes that start alike, as zip codes of one region do, often behave alike.
        starts = {cut: {label[:cut] for label in labels} for cut in _PREFIXES}
        cuts += [cut for cut in _PREFIXES if 1 < len(starts[cut]) <= len(labels) / 2]
    for cut in cuts:
        made = _effects(data, column, cut, occurrences(data, column, cut), targets)
        if targets.follow(made.cells, _LIKELY if cut == WHOLE else SIGNIFICANT):
            yield made


def _telling_terms(
    data: Dataset, found: Occurrences, targets: Targets | None, most: int
) -> tuple[list[str], Bools]:
    """Those that say most about the class or, without one, the commonest; and what they cover."""
    count = len(found.vocabulary)
    rows = np.bincount(found.terms, minlength=count)
    merits: Floats = rows.astype(np.float64)
    if targets:
        merits = targets.evidence(*targets.sums(found.rows, found.terms, count))
    usable = np.flatnonzero((rows >= max(2, _RAREST_SHARE * len(data))) & (rows < len(data)))
    # Words that always come together, as in a stock phrase, count once.
    signatures = np.bincount(found.terms, np.sqrt(found.rows + 2.5), count)
    # Among many words, some pass any fixed bar by chance. Among few rows, none may pass it.
    bar = max(SIGNIFICANT, math.sqrt(2 * math.log(len(usable) or 1)))
    fewest = _FEWEST_TERMS if len(data) < _FEW_ROWS else 0
    kept: dict[float, str] = {}
    for term in usable[np.argsort(-merits[usable], kind="stable")].tolist():
        if len(kept) == most or (len(kept) >= fewest and merits[term] < bar):
            break
        kept.setdefault(signatures[term], found.vocabulary[term])
    return list(kept.values()), np.isin(signatures, list(kept))


def _flags(data: Dataset, column: int, cut: int, terms: list[str]) -> Made:
    features = TermFlags(columns=(column,), cut=cut, terms=tuple(terms))
    name, verb = data.header.names[column], "has" if cut == WORDS else "is"
    return Made(
        features, [Attribute(f"{name} {verb} {term}") for term in terms], features.cells(data)
    )


def _effects(data: Dataset, column: int, cut: int, found: Occurrences, targets: Targets) -> Made:
    """A training row's cells come from other rows, or a learner would trust them too much."""
    vocabulary, rows, terms = found
    count = len(vocabulary)
    # A word of one row helps no other, and would put that row's text into the model.
    is_kept = np.bincount(terms, minlength=count) > (cut == WORDS)
    rows, terms = rows[is_kept[terms]], terms[is_kept[terms]]
    sizes, sums = targets.sums(rows, terms, count)
    held_out = np.empty((len(rows), len(targets.means)))
    parts = _parts(data)[rows]
    for part in range(_PARTS):
        inside = np.flatnonzero(parts == part)
        own_sizes, own_sums = targets.sums(rows[inside], terms[inside], count)
        held_out[inside] = targets.effects(sizes - own_sizes, sums - own_sums)[terms[inside]]
    features = TermEffects(
        columns=(column,),
        cut=cut,
        terms=tuple(vocabulary[term] for term in np.flatnonzero(is_kept).tolist()),
        effects=targets.effects(sizes, sums)[is_kept],
        means=targets.means,
    )
    name = data.header.names[column] + (f", first {cut}" if cut > 0 else "")
    what = "score for" if cut == WORDS else "mean of"
    attributes = [Attribute(f"{name} ({what} {target})") for target in targets.names]
    return Made(features, attributes, _estimates(rows, held_out, targets.means, len(data), cut))


def _parts(data: Dataset) -> Ints:
    """The copies of a row in a bag share their part."""
    _, firsts, copies = np.unique(data.rows, return_index=True, return_inverse=True)
    parts: Ints = np.asarray(Random(1).permutation(len(data)), np.intp)[firsts][copies] % _PARTS
    return parts


def _estimates(rows: Ints, effects: Floats, means: Floats, count: int, cut: int) -> Floats:
    sums: Array = np.column_stack([np.bincount(rows, column, count) for column in effects.T])
    if cut == WORDS:  # The more words, the more they repeat each other.
        sums = sums / np.sqrt(np.maximum(np.bincount(rows, minlength=count), 1))[:, None]
    # A learner of counts refuses negative numbers, which rounding or many words could give.
    estimates: Floats = np.where(means > 0, np.maximum(means + sums, 0), means + sums)
    return estimates
