"""Incremental conceptual clustering."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, ClassVar, Self

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Ints, Option, Random, warn
from wekalike.plugin.clustering import Clusterer, ClusterModel
from wekalike_plugins.clusterers._columns import (
    check_shape,
    label_starts,
    nominal_columns,
    training_cells,
)
from wekalike_plugins.clusterers._concepts import Concepts
from wekalike_plugins.clusterers._space import by_batches

_SLOTS_PER_NUMBER = 3
_DEFAULT_SEED = 42


def _concepts(header: Header, cells: Floats, acuity: float) -> Concepts:
    starts = label_starts(header, _SLOTS_PER_NUMBER)
    return Concepts(cells, starts, nominal_columns(header).view(np.uint8), acuity)


class ConceptTree(ClusterModel):
    parents: Ints  # depth first, so each node's is an earlier one; the root's is -1
    sizes: Ints
    statistics: Floats
    acuity: float
    merges: int
    splits: int

    @property
    def cluster_count(self) -> int:
        return len(self.parents)

    def assign(self, data: Dataset) -> Ints:
        tree = *self._children, self.sizes, self.statistics
        return by_batches(
            data, lambda rows: _concepts(data.header, rows, self.acuity).assign(*tree)
        )

    def measures(self, header: Header) -> dict[str, float]:
        return {"Merges": self.merges, "Splits": self.splits}

    def describe(self, header: Header) -> str:
        return (
            f"Number of merges: {self.merges}\nNumber of splits: {self.splits}\n"
            f"Number of clusters: {self.cluster_count}\n{''.join(self._lines())}\n\n"
        )

    def graph(self, header: Header) -> str:
        text = ["digraph CobwebTree {\n"]
        for node, size in enumerate(self.sizes.tolist()):
            if children := self._children_of(node):
                text.append(f'N{node} [label="node {node}  ({size})" ]\n')
                text += [f"N{node}->N{child}\n" for child in children]
            else:
                text.append(f'N{node} [label="leaf {node}  ({size})" shape=box style=filled ]\n')
        return "".join(text) + "}\n"

    def validate(self, header: Header) -> None:
        count = max(len(self.parents), 1)
        check_shape((count,), self.parents, self.sizes)
        check_shape((count, label_starts(header, _SLOTS_PER_NUMBER)[-1]), self.statistics)
        inner = self.parents[1:]
        if self.parents[0] != -1 or ((inner < 0) | (inner > np.arange(count - 1))).any():
            raise ValueError("the nodes form no tree")

    @cached_property
    def _children(self) -> tuple[Ints, Ints]:
        """The nodes by their parents, and where each parent's start."""
        children = self.parents.argsort(kind="stable")[1:]
        return children, np.searchsorted(self.parents[children], np.arange(len(self.parents) + 1))

    def _children_of(self, node: int) -> list[int]:
        children, firsts = self._children
        return list(children[firsts[node] : firsts[node + 1]].tolist())

    def _lines(self) -> Iterator[str]:
        """A node's line stands before each of its children."""
        depths, sizes = {-1: -1}, self.sizes.tolist()
        for node, parent in enumerate(self.parents.tolist()):
            depths[node] = depths[parent] + 1
            if node:
                yield f"\n{'|   ' * depths[parent]}node {parent} [{sizes[parent]}]"
            if not self._children_of(node):
                yield f"\n{'|   ' * depths[node]}leaf {node} [{sizes[node]}]"


class Cobweb(Clusterer):
    """Grows a tree of concepts row by row, by the moves that give the best category utility.

    Every node is a cluster, and a row belongs to the node at which no child suits it. The tree
    depends on the order of the rows. The command line keeps the file's order unless
    `-force-batch-training` is given.

    Learnt figures
    --------------
    `fitted.measures()` has `Clusters`, `Merges` and `Splits`, and `fitted.graph()` the tree.
    `fitted.model.parents` and `fitted.model.sizes` go by cluster.

    References
    ----------
    D. Fisher (1987). Knowledge acquisition via incremental conceptual clustering. Machine
    Learning 2.

    J. Gennari, P. Langley and D. Fisher (1989). Models of incremental concept formation.
    Artificial Intelligence 40.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.clusterers import Cobweb
    >>> weather = wekalike.load_dataset("weather.nominal").with_class(None)
    >>> Cobweb(seed=-1).fit(weather).measures()
    {'Clusters': 22, 'Merges': 1, 'Splits': 0}
    """

    waived_checks: ClassVar = {"units": "the acuity is in the units of the attributes"}

    acuity: Annotated[
        float, Option("-A", "The least standard deviation, in the attributes' units.", above=0)
    ] = 1.0
    cutoff: Annotated[float, Option("-C", "The least utility of a node's children.")] = (
        0.0028209479177387815
    )
    save_data: Annotated[
        bool, Option("-save-data", "Accepted for WEKA's scripts; the graph holds no rows.")
    ] = False
    seed: Annotated[int, Option("-S", "Seed that shuffles the rows; -1 keeps their order.")] = (
        _DEFAULT_SEED
    )

    def row_by_row(self) -> Self:
        if self.seed >= 0 and self.seed != _DEFAULT_SEED:
            warn("Cobweb -S shuffles the rows only with -force-batch-training.")
        return self.replace(seed=-1)

    def train(self, data: Dataset) -> ConceptTree:
        if self.seed >= 0:
            data = data.take(Random(self.seed).permutation(len(data)))
        concepts = _concepts(data.header, training_cells(data), self.acuity)
        parents, sizes, statistics = concepts.grow(self.cutoff)
        return ConceptTree(
            parents=parents,
            sizes=sizes,
            statistics=statistics,
            acuity=self.acuity,
            merges=concepts.merges,
            splits=concepts.splits,
        )
