"""Correlation-based feature selection."""

import functools
from collections.abc import Callable, Sequence
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Array,
    Bools,
    Dataset,
    Floats,
    Header,
    Option,
    SubsetEvaluator,
    require_memory,
)
from wekalike.plugin.java import EPSILON
from wekalike.plugin.selection import Subset, SubsetScorer
from wekalike_plugins.attribute_selection._cfs import neighbour_merits
from wekalike_plugins.attribute_selection._counts import CountTables, SeparateMissing, discretized
from wekalike_plugins.attribute_selection._pearson import PearsonCorrelations

_NO_EFFECT = "Accepted for WEKA's scripts; it changes no result."


class CfsSubsetEval(SubsetEvaluator):
    """Prefers attributes that correlate much with the class and little with each other.

    Correlation is symmetrical uncertainty for a nominal class, and Pearson's for a numeric one.

    References
    ----------
    Hall (1998), Correlation-based Feature Subset Selection for Machine Learning.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import CfsSubsetEval
    >>> from wekalike.searches import BestFirst
    >>> BestFirst().select(CfsSubsetEval(), wekalike.load_dataset("iris")).names
    ['petallength', 'petalwidth']
    """

    separate_missing: SeparateMissing = False
    no_local: Annotated[
        bool,
        Option("-L", "Do not add, after the search, attributes that no selected one stands for."),
    ] = False
    precompute: Annotated[bool, Option("-Z", _NO_EFFECT)] = False
    pool_size: Annotated[int, Option("-P", _NO_EFFECT, min=1)] = 1
    threads: Annotated[int, Option("-E", _NO_EFFECT, min=1)] = 1
    debug: Annotated[bool, Option("-D", _NO_EFFECT)] = False

    def scorer(self, data: Dataset) -> SubsetScorer:
        header = data.header
        if not header.class_attribute.is_nominal:
            pearson = PearsonCorrelations(data, self.separate_missing)
            correlate = _irrelevant_as_redundant(pearson.against, pearson.nominal, header)
            return _CfsScorer(header, correlate, pearson.scales, not self.no_local)
        tables, width = CountTables(discretized(data)), len(header.attributes)

        def uncertainties(column: int) -> Floats:
            found = tables.uncertainties(column, spread_missing=not self.separate_missing)
            return np.where(np.abs(found) < EPSILON, 0, found)

        correlate = _irrelevant_as_redundant(uncertainties, np.ones(width, dtype=bool), header)
        return _CfsScorer(header, correlate, np.ones(width), not self.no_local)

    def describe(self, header: Header) -> str:
        missing = "\tTreating missing values as a separate value\n" if self.separate_missing else ""
        local = "" if self.no_local else "\tIncluding locally predictive attributes\n"
        return f"\tCFS Subset Evaluator\n{missing}{local}"


def _irrelevant_as_redundant(
    correlate: Callable[[int], Floats], nominal: Bools, header: Header
) -> Callable[[int], Floats]:
    """WEKA takes a pair with a nominal member and a correlation of 0 for copies of each other.

    That keeps out an attribute that says nothing about the class, and holds here for those alone.
    """
    with_class = correlate(header.class_position)
    irrelevant = with_class < EPSILON

    def correlations(column: int) -> Floats:
        if column == header.class_index:
            return with_class
        found = correlate(column)
        copies = (found == 0) & (nominal | nominal[column]) & (irrelevant | irrelevant[column])
        return np.where(copies, 1, found)

    return correlations


class _CfsScorer(SubsetScorer):
    """Correlations are worked out only for attributes that have been members of a subset."""

    def __init__(
        self, header: Header, correlate: Callable[[int], Floats], scales: Floats, adds_local: bool
    ) -> None:
        self._header = header
        self._scales = scales
        self._adds_local = adds_local
        self._correlations: Callable[[int], Array] = functools.cache(
            lambda column: correlate(column).astype(np.float32)
        )
        self._with_class = self._correlations(header.class_position)

    def merit(self, subset: Subset) -> float:
        return self.neighbour_merits(subset, [-1])[0]

    def neighbour_merits(self, subset: Subset, columns: Sequence[int]) -> list[float]:
        shape = len(subset), len(self._scales)
        require_memory(8 * shape[0] * shape[1], f"Correlating {len(subset):,} attributes")
        rows = np.array(list(map(self._correlations, subset)), dtype=np.float32).reshape(shape)
        members, changes = np.array(subset, dtype=np.intp), np.array(columns, dtype=np.intp)
        merits = neighbour_merits(members, rows, changes, self._with_class, self._scales)
        return list(merits.tolist())

    def completed(self, subset: Subset) -> Subset:
        """Add each attribute that correlates with the class as much as with any selected one."""
        if not self._adds_local:
            return subset
        selected = set(subset)
        closest = np.full(len(self._scales), -np.inf, dtype=np.float32)
        for member in subset:
            closest = np.fmax(closest, self._correlations(member))
        for column in np.argsort(-self._with_class, kind="stable").tolist():
            is_open = column not in selected and column != self._header.class_index
            if is_open and closest[column] <= self._with_class[column]:
                selected.add(column)
                closest = np.fmax(closest, self._correlations(column))
        return tuple(sorted(selected))
