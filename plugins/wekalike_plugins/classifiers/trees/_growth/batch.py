"""Several trees of a forest in one set of arrays, so that Python's cost is paid once for all."""

import itertools
from collections.abc import Iterator
from typing import Self

import numpy as np

from wekalike.plugin import Floats, Header, Record
from wekalike_plugins.classifiers.trees._growth.grower import Grower
from wekalike_plugins.classifiers.trees._growth.model import check_spreads
from wekalike_plugins.common.tree import Tree


class TreeBatch(Record, stored_as="Grove"):
    nodes: Tree  # tree after tree; children and entries are numbered throughout
    roots: tuple[int, ...]
    spreads: Floats | None  # by node, for a numeric class: weight and variance
    split_totals: Floats  # for each tree and attribute used: its position, summed gain and splits

    @classmethod
    def grown_by(cls, grower: Grower, *, is_printed: bool) -> Self:
        """The roots keep their numbers, as long as no tree but the last has been pruned."""
        return cls(
            nodes=grower.builder.finish(grower.roots, keeps_neighbours=is_printed),
            roots=tuple(grower.roots),
            spreads=grower.node_spreads(),
            split_totals=grower.split_totals(),
        )

    def trees(self) -> Iterator[tuple[Tree, Floats | None]]:
        """Each tree on its own, with its spreads."""
        nodes = self.nodes
        for root, end in itertools.pairwise((*self.roots, nodes.size)):
            first_children = nodes.first_children[root:end]
            entry_starts = nodes.entry_starts[root : end + 1]
            entries = slice(entry_starts[0], entry_starts[-1])
            tree = Tree(
                kinds=nodes.kinds[root:end],
                attributes=nodes.attributes[root:end],
                thresholds=nodes.thresholds[root:end],
                first_children=np.where(first_children == 0, 0, first_children - root),
                shares=nodes.shares[root:end],
                entry_starts=entry_starts - entry_starts[0],
                entry_classes=nodes.entry_classes[entries],
                entry_weights=nodes.entry_weights[entries],
                neighbours=None if nodes.neighbours is None else nodes.neighbours[root:end],
            )
            yield tree, None if self.spreads is None else self.spreads[root:end]

    def validate(self, header: Header) -> None:
        nodes = self.nodes
        bounds = itertools.pairwise((*self.roots, nodes.size))
        if self.roots[:1] != (0,) or any(root >= end for root, end in bounds):
            raise ValueError("the roots are out of order")
        roots = np.array(self.roots)
        nodes.validate(header, roots)
        if (np.maximum.reduceat(nodes.first_children, roots) >= [*roots[1:], nodes.size]).any():
            raise ValueError("a node has its children in another tree")
        check_spreads(self.spreads, nodes, header)
        if self.split_totals.shape[1:] != (3,):
            raise ValueError("the totals of the splits are incomplete")
        if not set(self.split_totals[:, 0].tolist()) <= set(header.feature_indices):
            raise ValueError("the totals of the splits name an unknown attribute")
