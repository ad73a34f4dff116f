"""Pearson's correlation with the class."""

from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import (
    AttributeEvaluator,
    Bools,
    Dataset,
    Floats,
    Handles,
    Ints,
    Option,
    SparseCells,
    require_memory,
)
from wekalike.plugin.java import num, row_totals
from wekalike.plugin.kinds import WAIVABLE
from wekalike.plugin.selection import Assessment
from wekalike_plugins.common.indicators import one_hot
from wekalike_plugins.common.products import cross_products, product
from wekalike_plugins.common.statistics import column_ranges
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

_MANY_LABELS = 64  # The indicators of such an attribute are kept sparse.


class CorrelationAttributeEval(AttributeEvaluator):
    """Scores each attribute by the size of its correlation with the class.

    Labels count as 0/1 indicators, whose correlations are averaged by the labels' frequencies.
    Missing values are filled in with means and modes. Strings and constant attributes score 0.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import CorrelationAttributeEval
    >>> cpu = wekalike.load_dataset("cpu")
    >>> wekalike.searches.Ranker(count=2).select(CorrelationAttributeEval(), cpu).names
    ['MMAX', 'MMIN']
    """

    handles = Handles.ANY_ATTRIBUTES | Handles.ANY_CLASS | WAIVABLE
    waived_checks: ClassVar = {"weights": "they decide only how missing values are filled in"}

    detailed: Annotated[bool, Option("-D", "Also print the score of each label.")] = False

    def merits(self, data: Dataset) -> Floats:
        return _Scores(data).merits()

    def assess(self, data: Dataset) -> Assessment:
        scores = _Scores(data)
        details = scores.label_text() if self.detailed else ""
        return Assessment(data.header, scores.merits(), f"\tCorrelation Ranking Filter{details}")


class _Scores:
    """A score for each numeric attribute, and for each label of the nominal ones."""

    def __init__(self, data: Dataset) -> None:
        self._header, self._count = data.header, len(data)
        filled = ReplaceMissingValues().train(data).transform(data)
        columns, self._sources, is_inverted = _as_numbers(filled)
        targets = data.targets[:, None]
        if data.header.classes:
            require_memory(24 * len(data) * data.header.outputs, "An indicator for each class")
            targets = (targets == np.arange(data.header.outputs)).astype(np.float64)
        with np.errstate(all="ignore"):
            sums, correlations = _correlations(columns, targets)
        self._sums = np.where(is_inverted, len(data) - sums, sums)
        if data.header.classes:
            self._scores = row_totals(np.abs(correlations) * targets.sum(axis=0)) / len(data)
        else:
            self._scores = np.abs(correlations[:, 0])

    def merits(self) -> Floats:
        header = self._header
        is_nominal = np.array([each.is_nominal for each in header.attributes])
        terms = np.where(is_nominal[self._sources], self._sums, 1) * self._scores
        merits = np.bincount(self._sources, terms, len(is_nominal)).astype(np.float64)
        return np.delete(merits / np.where(is_nominal, self._count, 1), header.class_position)

    def label_text(self) -> str:
        parts = []
        for column in self._header.feature_indices:
            if (attribute := self._header.attributes[column]).is_nominal:
                scores = self._scores[np.searchsorted(self._sources, column) :]
                pairs = zip(attribute.labels, scores, strict=False)
                parts += [f"\n\n{attribute.name}", *(f"\n\t{a}: {num(b, 6)}" for a, b in pairs)]
        return f"\n\tDetailed output for nominal attributes{''.join(parts)}\n" if parts else ""


def _as_numbers(data: Dataset) -> tuple[Dataset, Ints, Bools]:
    """The numeric attributes and an indicator for each label.

    Also gives each column's attribute, and whether it is inverted: 0 for its label, and else 1.
    """
    header = data.header
    columns = [at for at in header.feature_indices if not header.attributes[at].is_pooled]
    features = data.select(columns)
    coding = one_hot(
        features.header, range(len(columns)), nominal=False, all_labels=True, spread_weight=False
    )
    sources = np.array(columns, dtype=np.intp)[coding.sources]
    if not data.is_sparse and all(len(each.labels) <= _MANY_LABELS for each in header.features):
        return coding.transform(features), sources, np.zeros(len(sources), dtype=bool)
    # Sparse rows do not list a first label, so its indicator is sparse only if it is inverted.
    cells = features.sparse_cells()
    cells = cells.keeping(np.nan_to_num(cells.values) != 0)
    rows, firsts = cells.entry_rows(), np.searchsorted(coding.sources, cells.columns)
    is_label = coding.labels[firsts] == 0
    coded = SparseCells.from_entries(
        np.append(rows, rows[is_label]),
        np.append(firsts, firsts[is_label] + cells.values[is_label].astype(np.intp)),
        np.append(np.where(is_label, 1.0, cells.values), np.ones(is_label.sum())),
        (len(data), len(sources)),
    )
    return Dataset(coding.output, coded), sources, coding.labels == 0


def _correlations(data: Dataset, targets: Floats) -> tuple[Floats, Floats]:
    """The sum of each column, and its correlation with each column of the targets."""
    cells, count = data.cells, len(data)
    varies = np.outer(np.less(*column_ranges(data)), np.ptp(targets, axis=0) > 0)
    targets = targets - _column_sums(targets) / count
    if isinstance(cells, SparseCells):
        sums = np.bincount(cells.columns, cells.values, cells.width).astype(np.float64)
        means, by_column = sums / count, cells.transposed()
        centred = replace(by_column, values=by_column.values - means[by_column.entry_rows()])
        listed = product(replace(by_column, values=np.ones(len(cells.values))), targets)
        products = product(centred, targets) - means[:, None] * (_column_sums(targets) - listed)
        of_zeros = (count - np.diff(by_column.starts)) * means * means
        squares = np.bincount(centred.entry_rows(), centred.values**2, cells.width) + of_zeros
    else:
        sums = _column_sums(cells)
        cells = cells - sums / count
        products, squares = cross_products(cells, targets), _column_sums(cells * cells)
    spreads = np.sqrt(np.outer(squares, _column_sums(targets * targets)))
    return sums, np.where(varies, products / spreads, 0)


def _column_sums(cells: Floats) -> Floats:
    return cross_products(np.ones((len(cells), 1)), cells).ravel()
