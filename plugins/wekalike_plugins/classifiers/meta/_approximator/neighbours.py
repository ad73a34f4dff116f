"""Nearest neighbours in time n log n: exact on small data, and within groups on large data."""

from functools import partial

import numpy as np

from wekalike.plugin import Ints, Random, parallel_map
from wekalike_plugins.classifiers.meta._approximator._neighbours import RowGroup
from wekalike_plugins.common.network.encoding import Inputs

# Groups are as large as this many compared cells allow: 32,768 rows of 64 attributes are one.
_COMPARISONS = 2**36
_SMALLEST_LIMIT = 2048


def nearest_others(inputs: Inputs, count: int, random: Random, limit: int = 0) -> Ints:
    """Up to `count` neighbours of each row, found within groups of at most `limit` rows."""
    rows = len(inputs.numbers)
    if rows == 1:
        return np.zeros((1, 1), dtype=np.intp)
    width = max(64, inputs.numbers.shape[1] + inputs.hot.shape[1])
    limit = limit or max(_SMALLEST_LIMIT, _COMPARISONS // (rows * width))
    groups = [random.permutation(rows)]  # Shuffled, so that ties do not follow the file's order.
    while max(map(len, groups)) > limit:
        jobs = [(group, random.draws_below(len(group), 2)) for group in groups]
        groups = [half for halves in parallel_map(partial(_halve, inputs), jobs) for half in halves]
    count = min(count, min(map(len, groups)) - 1)
    neighbours = np.empty((rows, count), dtype=np.intp)

    def search(group: Ints) -> None:
        neighbours[group] = group[RowGroup(inputs.take(group)).nearest(count)]

    parallel_map(search, groups)
    return neighbours


def _halve(inputs: Inputs, job: tuple[Ints, Ints]) -> list[Ints]:
    """Cut a group at its median along the line between two of its rows."""
    group, (one, other) = job
    rows = RowGroup(inputs.take(group))
    order = np.argsort(rows.distances_from(one) - rows.distances_from(other), kind="stable")
    return [group[np.sort(half)] for half in np.array_split(order, 2)]
