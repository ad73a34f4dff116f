"""A tree as parallel arrays."""

from typing import NamedTuple, TypeAlias

import numpy as np

from wekalike.plugin import Array, Bools, Dataset, Floats, Header, Int32s, Ints, Record
from wekalike_plugins.common.tree._predict import add_distributions, labels, reached
from wekalike_plugins.common.tree.checks import (
    check_classes,
    check_neighbours,
    check_starts,
    check_tests,
    check_types,
)
from wekalike_plugins.common.tree.kinds import NodeKind

Neighbours: TypeAlias = tuple[float, float]
"""Of the training rows at a numeric test: the last value of branch 0, and the first of branch 1."""


class PredictionRule(NamedTuple):
    """How the class weights of leaves become a prediction."""

    smoothing: float = 0.0
    """Added to the weight of every class before they are divided by their sum."""
    shares_descend: bool = False
    """At missing values, multiply the shares on the way down, as J48 does, not on the way up."""
    empty_abstains: bool = False
    """An empty leaf gives zeros, or a missing number, and split rows do visit it."""
    totals: Floats | None = None
    """By node, the sum of its class weights, for a scheme that rounds it in its own way."""


_DTYPES = {
    "kinds": np.uint8,
    "attributes": np.int32,
    "thresholds": np.float64,
    "first_children": np.int32,
    "shares": np.float64,
    "entry_starts": np.int32,
    "entry_classes": np.int32,
    "entry_weights": np.float64,
}
_PLAIN = PredictionRule()


class Tree(Record):
    """Tests and class weights by node. Leaves hold 0 as attribute, threshold and first child."""

    kinds: Array  # a NodeKind
    attributes: Int32s  # positions in the header
    thresholds: Floats
    first_children: Int32s
    shares: Floats  # the part of a row that comes here if it misses the parent's attribute
    # Node n has the entries from entry_starts[n] up to entry_starts[n + 1]. Other classes weigh 0.
    # With a numeric class, the weight of class 0 is the mean.
    entry_starts: Int32s
    entry_classes: Int32s
    entry_weights: Floats
    neighbours: Floats | None = None  # They tell how many digits a threshold's text needs.

    @property
    def size(self) -> int:
        return len(self.kinds)

    @property
    def is_leaf(self) -> Bools:
        leaves: Bools = (self.kinds == NodeKind.LEAF) | (self.kinds == NodeKind.EMPTY)
        return leaves

    @property
    def leaf_count(self) -> int:
        return int(np.count_nonzero(self.is_leaf))

    def branch_counts(self) -> Ints:
        counts = np.where(self.kinds == NodeKind.EACH_LABEL, self.thresholds, 2)
        return np.where(self.is_leaf, 0, counts).astype(np.intp)

    def entries(self, node: int) -> tuple[list[int], list[float]]:
        """The classes that have weight in a node, in order, and those weights."""
        listed = slice(self.entry_starts[node], self.entry_starts[node + 1])
        return self.entry_classes[listed].tolist(), self.entry_weights[listed].tolist()

    def distribution(self, data: Dataset, rule: PredictionRule = _PLAIN) -> Floats:
        """Class probabilities by row, or one column of numbers. A leaf of no weight gives zeros."""
        totals = np.zeros((len(data), data.header.outputs))
        self.add_distribution(data, totals, rule)
        return totals

    def add_distribution(
        self, data: Dataset, totals: Floats, rule: PredictionRule = _PLAIN
    ) -> None:
        """`totals += distribution(data)`, to the bit, but touching only the classes of a leaf."""
        add_distributions([(self, [0])], data, rule, totals)

    def labels(self, data: Dataset, rule: PredictionRule = _PLAIN) -> Floats:
        """C4.5's choice: from class 0, move on only to one that is more probable by over 1e-6."""
        return labels(self, data, rule)

    def reached(self, data: Dataset) -> Ints:
        """Where each row stops: in a leaf, even an empty one, or at a test that it misses."""
        return reached(self, data)

    def validate(self, header: Header, roots: Ints | tuple[int] = (0,)) -> None:
        """Raise `ValueError` unless every row under this header can walk from each root safely."""
        check_types(self, _DTYPES)
        by_node = (self.attributes, self.thresholds, self.first_children, self.shares)
        if self.size == 0 or any(len(array) != self.size for array in by_node):
            raise ValueError("the tree's arrays differ in length")
        splits = ~self.is_leaf
        check_tests(self.kinds[splits], self.attributes[splits], self.thresholds[splits], header)
        check_neighbours(self.neighbours, self.size)
        self._check_links(roots)
        check_starts(self.entry_starts, self.size, self.entry_classes, self.entry_weights)
        check_classes(self.entry_classes, header)

    def _check_links(self, roots: Ints | tuple[int]) -> None:
        """Every node but a root must have exactly one parent, which comes before it."""
        splits = np.flatnonzero(~self.is_leaf)
        firsts = np.concatenate([roots, self.first_children[splits]])
        counts = np.concatenate([np.ones(len(roots), np.intp), self.branch_counts()[splits]])
        order = np.argsort(firsts, kind="stable")  # which is fastest on what is nearly sorted
        ends = np.cumsum(np.concatenate([[0], counts[order]]))
        comes_early = self.first_children[splits] <= splits
        if ends[-1] != self.size or (firsts[order] != ends[:-1]).any() or comes_early.any():
            raise ValueError("the nodes do not form a tree")
