"""One column in figures. Rows are counted, whatever they weigh."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.data import Dataset, Kind
from wekalike.data.header import Role
from wekalike.data.retyping import column_texts
from wekalike.java.dates import format_date

MOST_BINS = 12
MISSING = "(missing)"
_WORDS_SHOWN, _WORDS_LOOKED_AT = 6, 300
_WORD = re.compile(r"[^\W\d_]{2,}")
_DAY = 86_400_000


@dataclass(frozen=True, eq=False)
class Classes:
    """The groups of rows that distributions are split by."""

    names: list[str]
    of_row: Ints
    """For each row, its place in `names`."""

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.of_row, minlength=len(self.names))

    def count(self, rows: Ints) -> list[int]:
        counts: list[int] = np.bincount(self.of_row[rows], minlength=len(self.names)).tolist()
        return counts


@dataclass(frozen=True, eq=False)
class ColumnSummary:
    name: str
    kind: Kind
    role: Role
    missing: int
    distinct: int
    values: str = ""
    """Its range and median, or its most frequent values."""
    bins: Sequence[tuple[str, list[int]]] = ()
    """Each label, range of numbers or word of a text, with its rows in each class."""
    medians: Sequence[str] = ()
    """For numbers and dates, that of each class."""


def summarise(data: Dataset, column: int, classes: Classes) -> ColumnSummary:
    attribute, cells = data.header.attributes[column], data.column(column)
    gaps = np.flatnonzero(np.isnan(cells))
    summary = ColumnSummary(attribute.name, attribute.kind, attribute.role, len(gaps), 0)
    if len(gaps) == len(cells):
        return summary
    if attribute.kind is Kind.RELATIONAL:
        return replace(summary, distinct=len(np.unique(cells[~np.isnan(cells)])))
    if attribute.kind in (Kind.NUMERIC, Kind.DATE):
        summary = _of_numbers(summary, cells, classes)
    else:
        summary = _of_texts(summary, *column_texts(data, column), classes)
    if attribute.role in ("id", "ignore"):
        return replace(summary, bins=(), medians=())
    return replace(
        summary, bins=[*summary.bins, *[(MISSING, classes.count(gaps))] * bool(len(gaps))]
    )


def number_label(value: float) -> str:
    """Four digits are enough to see a distribution by, but a whole part is never rounded."""
    return f"{value:.0f}" if 1000 <= abs(value) < 1e16 else f"{value:.4g}"


def ranges(values: Floats, edges: Floats, label: Callable[[float], str]) -> tuple[list[str], Ints]:
    """The names of the ranges that the edges part, and that of each value."""
    texts = list(map(label, edges.tolist()))
    if len(set(texts)) < len(texts):
        texts = list(map(repr, edges.tolist()))
    names = [
        f"< {texts[0]}",
        *(f"[{low}, {high})" for low, high in pairwise(texts)),
        f"≥ {texts[-1]}",
    ]
    return names, np.searchsorted(edges, values, side="right")


def _of_numbers(summary: ColumnSummary, cells: Floats, classes: Classes) -> ColumnSummary:
    rows = np.flatnonzero(~np.isnan(cells))
    values = cells[rows]
    distinct, places = np.unique(values, return_inverse=True)
    label = _date_label(distinct) if summary.kind is Kind.DATE else number_label
    names = list(map(label, distinct[:MOST_BINS].tolist()))
    if len(set(names)) < len(distinct):
        names, places = ranges(values, _edges(values, summary.kind), label)

    def median(among: Floats) -> str:
        with np.errstate(invalid="ignore"):  # Infinities of both signs have no mean.
            return label(float(np.median(among))) if len(among) else ""

    by_class = (values[classes.of_row[rows] == each] for each in range(len(classes.names)))
    bins = [(name, classes.count(rows[places == at])) for at, name in enumerate(names)]
    occupied = np.unique(places)
    return replace(
        summary,
        distinct=len(distinct),
        values=f"{label(distinct[0])} to {label(distinct[-1])}, median {median(values)}",
        bins=bins[occupied[0] : occupied[-1] + 1],
        medians=list(map(median, by_class)),
    )


def _edges(values: Floats, kind: Kind) -> Floats:
    """Round numbers at even steps. Outliers fall into the open ranges at the ends."""
    finite = values[np.isfinite(values)]
    low, high = np.percentile(finite, [1, 99], method="nearest").tolist()
    if low == high:
        low, high = float(finite.min()), float(finite.max())
    width = (high - low) / (MOST_BINS - 2)
    if not 1e-300 < width < 1e300:
        return np.array([high])
    if kind is Kind.DATE:
        step = math.ceil(width / _DAY) * _DAY if high - low >= MOST_BINS * _DAY else width
        return np.array([low + step * each for each in range(1, math.ceil((high - low) / step))])
    digits = -math.floor(math.log10(width))
    step = next(each * 10.0**-digits for each in (1, 2, 5, 10) if each * 10.0**-digits >= width)
    steps = range(math.floor(low / step) + 1, math.ceil(high / step))
    return np.array([round(each * step, digits) for each in steps] or [high])


def _date_label(ascending: Floats) -> Callable[[float], str]:
    has_times = ascending[-1] - ascending[0] < MOST_BINS * _DAY and np.any(
        np.diff(ascending) % _DAY
    )
    pattern = "yyyy-MM-dd HH:mm:ss" if has_times else "yyyy-MM-dd"
    return lambda value: format_date(value, pattern)


def _of_texts(
    summary: ColumnSummary, texts: list[str], codes: Ints, classes: Classes
) -> ColumnSummary:
    known = codes >= 0
    counts = np.zeros((len(texts), len(classes.names)), np.intp)
    np.add.at(counts, (codes[known], classes.of_row[known]), 1)
    totals = counts.sum(axis=1)
    order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    frequent = ", ".join(texts[at] for at in order[:MOST_BINS]) + ", …" * (len(order) > MOST_BINS)
    if summary.role == "text":
        bins = _telling_words(texts, counts, classes)
    else:
        shown = order if len(order) <= MOST_BINS else order[: MOST_BINS - 1]
        bins = [(texts[at], counts[at].tolist()) for at in shown]
        if len(others := order[len(shown) :]):
            bins.append((f"({len(others):,} others)", counts[others].sum(axis=0).tolist()))
    return replace(summary, distinct=len(order), values=frequent, bins=bins)


def _telling_words(texts: list[str], counts: Ints, classes: Classes) -> list[tuple[str, list[int]]]:
    """Of the frequent words, those whose share of the rows differs most between the classes."""
    rows: list[Counter[str]] = [Counter() for _ in classes.names]
    for text, of_classes in zip(texts, counts.tolist(), strict=True):
        words = set(_WORD.findall(text.lower()))
        for of_words, count in zip(rows, of_classes, strict=True):
            if count:
                of_words.update(dict.fromkeys(words, count))
    everywhere = sum(rows, Counter[str]())
    frequent = sorted(everywhere, key=lambda word: (-everywhere[word], word))[:_WORDS_LOOKED_AT]
    sizes = np.maximum(classes.sizes, 1)
    bins = [(f'has "{word}"', [of_words[word] for of_words in rows]) for word in frequent]

    def difference(of_classes: list[int]) -> float:
        """In units of what chance gives a word this frequent."""
        return float(np.ptp(of_classes / sizes)) / math.sqrt(sum(of_classes))

    # Without classes the most frequent come first.
    return sorted(bins, key=lambda each: -difference(each[1]))[:_WORDS_SHOWN]
