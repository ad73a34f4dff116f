"""Agglomerative clustering."""

import math
import re
from functools import cached_property
from typing import Annotated, ClassVar, Literal

import numpy as np

from wekalike.plugin import (
    Dataset,
    DistanceFunction,
    Floats,
    Handles,
    Header,
    Inputs,
    Ints,
    Kind,
    Option,
    OptionError,
    default_scheme,
    warn,
)
from wekalike.plugin.clustering import Clusterer, ClusterModel, Dendrogram
from wekalike.plugin.data import plain_text
from wekalike.plugin.java import java_text
from wekalike.plugin.options import INTEGER, Codec, LimitError
from wekalike_plugins.clusterers._columns import check_shape
from wekalike_plugins.clusterers._hierarchy import (
    Distances,
    Merges,
    clusters_of,
    linkage_of,
    merge,
    newick_trees,
    plugin_search,
)
from wekalike_plugins.clusterers._k_means import comparable
from wekalike_plugins.clusterers._space import Space, compared_columns, is_compiled
from wekalike_plugins.common.batches import batches

Link = Literal["SINGLE", "COMPLETE", "AVERAGE", "MEAN", "CENTROID", "WARD", "ADJCOMPLETE"]

MOST_ROWS = 20_000
MOST_SINGLE_LINK_ROWS = 100_000
_AT_LEAST_ONE = Codec("N", INTEGER.parse, lambda count: max(INTEGER.convert(count), 1))


class Hierarchy(ClusterModel):
    rows: Dataset
    distance: DistanceFunction
    pairs: Ints  # of all merges, down to one cluster
    heights: Floats
    may_differ: bool
    clusters: int
    prints_trees: bool
    whole_links: bool

    @property
    def cluster_count(self) -> int:
        return self.clusters

    @cached_property
    def members(self) -> Ints:
        """The cluster of each training row."""
        return clusters_of(self.pairs[: len(self.rows) - self.clusters], len(self.rows))

    def assign(self, data: Dataset) -> Ints:
        """A row with a gap is not at distance 0 from itself, so equal rows are looked for first."""
        nearest, cells = self._nearest(data), data.select(self._columns).values
        for row in np.flatnonzero(np.isnan(cells).any(axis=1)):
            nearest[row] = self._first_rows.get(comparable(cells[row]).tobytes(), nearest[row])
        return self.members[nearest]

    def training_clusters(self, data: Dataset) -> Ints:
        """Equal rows without gaps are parted only if there are too many clusters to fill."""
        cells = self.rows.select(self._columns).values
        if not np.array_equal(data.select(self._columns).values, cells, equal_nan=True):
            return self.assign(data)
        firsts = [self._first_rows[row.tobytes()] for row in comparable(cells)]
        return np.where(np.isnan(cells).any(axis=1), self.members, self.members[firsts])

    def dendrogram(self) -> Dendrogram:
        return Dendrogram(linkage_of(self.pairs, self.heights, len(self.rows)), self.members)

    def inputs(self, header: Header) -> Inputs:
        return Inputs.using(header, self._columns)

    def describe(self, header: Header) -> str:
        if not self.prints_trees:
            return ""
        trees = newick_trees(self._merges(), self._leaves(), self.clusters, self.whole_links)
        shown = zip(trees, np.bincount(self.members), strict=True)
        return "".join(
            f"Cluster {number}\n{tree}\n\n" for number, (tree, size) in enumerate(shown) if size > 1
        )

    def graph(self, header: Header) -> str:
        leaves = list(map(_newick_label, self._leaves()))
        return "Newick:" + next(
            newick_trees(self._merges(), leaves, self.clusters, self.whole_links)
        )

    def validate(self, header: Header) -> None:
        count = len(self.rows)
        check_shape((count - 1, 2), self.pairs)
        check_shape((count - 1,), self.heights)
        if self.rows.header.difference_from(header) or not 1 <= self.clusters <= count:
            raise ValueError("the rows do not fit the header or the clusters")
        live = set(range(count))
        for kept, joined in self.pairs.tolist():
            if kept >= joined or not {kept, joined} <= live:
                raise ValueError("the merges form no tree")
            live.remove(joined)

    @cached_property
    def _columns(self) -> list[int]:
        return compared_columns(self.distance, self.rows.header)

    @cached_property
    def _first_rows(self) -> dict[bytes, int]:
        cells = comparable(self.rows.select(self._columns).values)
        return {cells[row].tobytes(): row for row in reversed(range(len(cells)))}

    def _nearest(self, data: Dataset) -> Ints:
        if is_compiled(self.distance):
            cells = self.rows.values
            space = Space.of(self.distance, self.rows.header, cells)
            return space.nearest(data, None, cells, float(space.squares))
        search = plugin_search(self.distance, self.rows)
        found = (search(batch, 1) for _, batch in batches(data, len(self.rows)))
        return np.concatenate([np.minimum.reduceat(rows, at[:-1]) for at, rows, _ in found])

    def _merges(self) -> Merges:
        if not self.may_differ:
            return Merges(self.pairs, self.heights, False)
        return merge("SINGLE", Distances(self.distance, self.rows), self.clusters, needs_tree=True)

    def _leaves(self) -> list[str]:
        """The first string attribute, or else the number in the last attribute."""
        rows, kinds = self.rows, [each.kind for each in self.rows.header.attributes]
        if Kind.STRING not in kinds:
            return list(map(java_text, rows.column(len(kinds) - 1).tolist()))
        column = kinds.index(Kind.STRING)
        cells = rows.column(column).tolist()
        return ["?" if math.isnan(cell) else plain_text(rows, column, cell) for cell in cells]


def _newick_label(text: str) -> str:
    return "'" + text.replace("'", "''") + "'" if re.search(r"[][(),:;'\n]", text) else text


class HierarchicalClusterer(Clusterer):
    """Starts with each row as a cluster, and merges the two closest until few enough are left.

    A new row gets the cluster of the nearest training row. Weights play no part, and the first
    string attribute names the rows. Time grows with the square of the rows, so more than 20,000
    are refused, or 100,000 for the single link. WEKA's `WARD` adds up distances to the mean, and
    not their squares.

    Learnt figures
    --------------
    `fitted.linkage()` is the whole tree in SciPy's form, `fitted.graph()` that of cluster 0 in
    Newick's, and `fitted.model.members` the cluster of each training row.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.clusterers import HierarchicalClusterer
    >>> iris = wekalike.load_dataset("iris")
    >>> HierarchicalClusterer().fit(iris).evaluate(iris).sizes.tolist()
    [50, 100]
    """

    handles = Handles.TABULAR | Handles.STRING_ATTRIBUTES | Handles.WEIGHTS
    waived_checks: ClassVar = {"weights": "it takes weighted rows, as WEKA does, and warns"}

    clusters: Annotated[int, Option("-N", "Number of clusters.", codec=_AT_LEAST_ONE)] = 2
    link: Annotated[Link, Option("-L", "How far apart two clusters are.")] = "SINGLE"
    print_trees: Annotated[bool, Option("-P", "Print each cluster's tree.")] = False
    whole_links: Annotated[
        bool, Option("-B", "Print each merge's link as its branches' length, not the rise in it.")
    ] = False
    distance: Annotated[
        DistanceFunction, Option("-A", "The distance of two rows, with its options.")
    ] = default_scheme("weka.core.EuclideanDistance")

    def __post_init__(self) -> None:
        if self.link in ("CENTROID", "WARD") and not is_compiled(self.distance):
            raise OptionError(
                f"The link {self.link} needs EuclideanDistance or ManhattanDistance. Try AVERAGE."
            )

    def train(self, data: Dataset) -> Hierarchy:
        most = MOST_SINGLE_LINK_ROWS if self.link == "SINGLE" else MOST_ROWS
        if len(data) > most:
            raise LimitError(
                f"A hierarchy compares every two rows, so -L {self.link} takes at most {most:,}, "
                f"and there are {len(data):,}. Use SimpleKMeans, or build it on a sample: "
                f'FilteredClusterer -F "ReservoirSample -Z 5000" -W HierarchicalClusterer.'
            )
        if (data.weights != data.weights[0]).any():
            warn("HierarchicalClusterer ignores the weights of the rows.")
        clusters, distances = min(self.clusters, len(data)), Distances(self.distance, data)
        merges = merge(self.link, distances, clusters, needs_tree=self.print_trees)
        return Hierarchy(
            rows=data,
            distance=self.distance,
            pairs=merges.pairs,
            heights=merges.heights,
            may_differ=merges.may_differ,
            clusters=clusters,
            prints_trees=self.print_trees,
            whole_links=self.whole_links,
        )
