"""Building a hierarchy of rows, and reading it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, DistanceFunction, Floats, Ints, report_progress, require_memory
from wekalike_plugins.clusterers._columns import training_cells
from wekalike_plugins.clusterers._linkage import merge_all
from wekalike_plugins.clusterers._space import Space, compared_columns, is_compiled
from wekalike_plugins.common.neighbours.index import build_index

MOST_ROWS_FOR_HEAP = 5000
"""Up to here ties fall as in WEKA, whose heap takes 16 bytes by the square of the rows."""


class Merges(NamedTuple):
    pairs: Ints  # the first rows of the two clusters, the lesser first
    heights: Floats
    may_differ: bool  # whether WEKA could order tied merges otherwise


class Distances:
    """Those among the training rows."""

    def __init__(self, distance: DistanceFunction, data: Dataset) -> None:
        self.cells, self._data = training_cells(data), data
        self._space = Space.of(distance, data.header, self.cells)
        self.points = self._space.points(self.cells) if is_compiled(distance) else None
        self._index = None if self.points else plugin_search(distance, data)

    def of_row(self, row: int) -> Floats:
        if self.points:
            return self._space.distances(self.points.nearest(self.cells[row : row + 1])[1])
        assert self._index is not None
        _, rows, distances = self._index(self._data.take([row]), len(self.cells))
        return distances[rows.argsort()]

    def of_all_pairs(self) -> Floats:
        count = len(self.cells)
        between, first = np.empty(count * (count - 1) // 2), 0
        for row in range(count - 1):
            between[first : first + count - row - 1] = self.of_row(row)[row + 1 :]
            first += count - row - 1
        return between


def plugin_search(
    distance: DistanceFunction, data: Dataset
) -> Callable[[Dataset, int], tuple[Ints, Ints, Floats]]:
    """The neighbours among these rows, for a distance that has no compiled code here."""
    columns = compared_columns(distance, data.header)
    index = build_index(
        distance.replace(attributes="first-last", invert=False), data.select(columns)
    )
    return lambda rows, count: index.nearest(rows.select(columns), count)


def merge(link: str, distances: Distances, clusters: int, *, needs_tree: bool) -> Merges:
    """All the merges. Those that leave so many clusters are WEKA's, or else give its clusters."""
    count = len(distances.cells)
    needed = count - clusters if count <= MOST_ROWS_FOR_HEAP else 0
    if link == "SINGLE":
        pairs, heights = _by_spanning_tree(distances)
        ties = (np.diff(heights) == 0)[:needed]
        is_cut_tied = clusters > 1 and ties[-1:].any()
        if not (is_cut_tied or (needs_tree and ties.any())):
            return Merges(pairs, heights, bool(ties.any()))
    require_memory((24 if needed else 4) * count**2, f"A hierarchy of {count:,} rows")
    found = merge_all(link, distances.of_all_pairs, distances.points, distances.cells, needed)
    return Merges(*found, False)


def _by_spanning_tree(distances: Distances) -> tuple[Ints, Floats]:
    """Prim's order leaves each cluster a run of rows, so neighbours in it are enough as edges."""
    count = len(distances.cells)
    order, lengths = [0], np.empty(count - 1)
    least, barred = np.full(count, np.inf), np.zeros(count)
    for step in range(count - 1):
        barred[order[-1]] = least[order[-1]] = np.inf
        np.minimum(least, np.minimum(distances.of_row(order[-1]), 1e308) + barred, out=least)
        order.append(int(least.argmin()))
        lengths[step] = least[order[-1]]
        report_progress(step / count)
    edges = lengths.argsort(kind="stable")
    # By place in the order, at either end of a run: the run's other end, and its name.
    ends, names, pairs = list(range(count)), order, []
    for left in edges.tolist():
        first, last = ends[left], ends[left + 1]
        pairs.append(sorted((names[left], names[left + 1])))
        ends[first], ends[last] = last, first
        names[first] = names[last] = pairs[-1][0]
    return np.array(pairs, dtype=np.intp).reshape(-1, 2), lengths[edges]


def clusters_of(pairs: Ints, count: int) -> Ints:
    """The cluster of each row after these merges, numbered by their first rows."""
    names = list(range(count))
    for kept, joined in reversed(pairs.tolist()):
        names[joined] = names[kept]
    return np.unique(names, return_inverse=True)[1]


def linkage_of(pairs: Ints, heights: Floats, count: int) -> Floats:
    """SciPy's matrix, in which merge i is the node `count + i`."""
    nodes, sizes, rows = list(range(count)), [1] * count, []
    for (kept, joined), height in zip(pairs.tolist(), heights.tolist(), strict=True):
        sizes[kept] += sizes[joined]
        rows.append((nodes[kept], nodes[joined], height, sizes[kept]))
        nodes[kept] = count + len(rows) - 1
    return np.array(rows, dtype=np.float64).reshape(-1, 4)


def newick_trees(merges: Merges, leaves: list[str], clusters: int, whole: bool) -> Iterator[str]:
    """Of each cluster. With `whole`, a branch has its merge's link, and not the rise in it."""
    count = len(leaves)
    pairs = merges.pairs[: count - clusters]
    links = linkage_of(pairs, merges.heights[: len(pairs)], count).tolist()
    roots = dict(enumerate(range(count)))
    for number, (kept, joined) in enumerate(pairs.tolist()):
        roots[kept] = count + number
        del roots[joined]

    def branch(node: float, height: float) -> str:
        below = 0 if whole or node < count else links[int(node) - count][2]
        return ":" + f"{height - below:.5f}".rstrip("0").rstrip(".")

    for root in roots.values():
        waiting: list[int | str] = [root]
        parts = []
        while waiting:
            item = waiting.pop()
            if isinstance(item, str) or item < count:
                parts.append(item if isinstance(item, str) else leaves[item])
                continue
            left, right, height, _ = links[item - count]
            waiting += [branch(right, height) + ")", int(right), branch(left, height) + ","]
            waiting += [int(left), "("]
        yield "".join(parts)
