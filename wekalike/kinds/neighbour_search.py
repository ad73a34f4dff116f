"""Neighbour searches, which find the training rows nearest to another row."""

from typing import NamedTuple, Protocol

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.checks.check import Check, expect
from wekalike.data import Attribute, Dataset, Header
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import SchemeKind


class Neighbours(NamedTuple):
    """Search results, nearest first. Query q has the entries `starts[q]` to `starts[q + 1]`."""

    starts: Ints
    rows: Ints
    distances: Floats


class NeighbourIndex(Protocol):
    """Training rows, laid out to be searched. Several threads may ask at once."""

    def nearest(self, queries: Dataset, count: int, left_out: Ints | None = None) -> Neighbours:
        """`count` rows per query, and any that tie with the last.

        For leave-one-out, `left_out` names for each query the training row to pass over.
        """


class NeighbourSearch(Scheme):
    """A way to find neighbours, for IBk's `-A`."""

    def index(self, training: Dataset) -> NeighbourIndex:
        """Prepare one or more training rows for any number of queries."""
        raise NotImplementedError(f"{type(self).__name__} must define index(training).")

    def check_header(self, header: Header) -> None:
        """Refuse options that do not fit the attributes, before any row is searched for."""


def _rows(seed: int) -> Dataset:
    from wekalike.checks.samples import measurements

    return measurements(Attribute("class"), seed)


def _finds_the_nearest(search: NeighbourSearch) -> None:
    training, queries = _rows(1), _rows(2)
    index = search.index(training)
    few, ranked = index.nearest(queries, 3), index.nearest(queries, len(training))
    expect(len(few.starts) == len(queries) + 1, "starts has not one entry more than the queries")
    expect((np.diff(few.starts) >= 3).all(), "a query has fewer neighbours than were asked for")
    for query in range(len(queries)):
        found = few.distances[few.starts[query] : few.starts[query + 1]]
        least = np.sort(ranked.distances[ranked.starts[query] : ranked.starts[query + 1]])
        expect(np.allclose(found, least[: len(found)]), "the nearest rows do not come first")


def _leaves_rows_out(search: NeighbourSearch) -> None:
    training = _rows(1)
    own = np.arange(len(training))
    found = search.index(training).nearest(training, 1, own)
    is_own = found.rows == np.repeat(own, np.diff(found.starts))
    expect(not is_own.any(), "a row that is left out is found")


class NeighbourSearchKind(SchemeKind):
    base = NeighbourSearch
    namespace = "neighbour_searches"

    def checks(self) -> list[Check]:
        hint = "Return each query's nearest rows by rising distance."
        return [
            Check("nearest rows", _finds_the_nearest, hint, is_prerequisite=True),
            Check("leave one out", _leaves_rows_out, "Pass over the row in left_out."),
        ]
