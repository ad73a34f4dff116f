"""A tree as parallel arrays."""

import enum
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Array, Bools, Dataset, Floats, Header, Int32s, Ints, Record
from wekalike_plugins.classifiers.trees._tree._predict import Walker


class NodeKind(enum.IntEnum):
    """What a node does with a row. nodes.pxd has the same values, and model files hold them."""

    LEAF = 0
    AT_MOST = 4
    """Two branches: `<= threshold` and `> threshold`."""
    ONE_LABEL = 5
    """Two branches: the label whose index is the threshold, and all others."""
    BELOW = 6
    """Two branches: `< threshold` and `>= threshold`."""
    EACH_LABEL = 8
    """A branch per label; the threshold is their number."""
    EMPTY = 16
    """A leaf without rows. It answers with its parent's weights, and split rows pass it by."""


class Blend(NamedTuple):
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
_PLAIN = Blend()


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

    def distribution(self, data: Dataset, blend: Blend = _PLAIN) -> Floats:
        """Class probabilities by row, or one column of numbers. A leaf of no weight gives zeros."""
        totals = np.zeros((len(data), data.header.outputs))
        self.add_distribution(data, totals, blend)
        return totals

    def add_distribution(self, data: Dataset, totals: Floats, blend: Blend = _PLAIN) -> None:
        """`totals += distribution(data)`, to the bit, but touching only the classes of a leaf."""
        Walker(self, data, blend).add_distribution(totals)

    def labels(self, data: Dataset, blend: Blend = _PLAIN) -> Floats:
        """C4.5's choice: from class 0, move on only to one that is more probable by over 1e-6."""
        return Walker(self, data, blend).labels()

    def reached(self, data: Dataset) -> Ints:
        """Where each row stops: in a leaf, even an empty one, or at a test that it misses."""
        return Walker(self, data, _PLAIN).reached()

    def validate(self, header: Header) -> None:
        """Raise `ValueError` unless every row under this header can walk the tree safely."""
        for name, dtype in _DTYPES.items():
            array = getattr(self, name)
            if array.dtype != dtype or array.ndim != 1 or not array.flags.c_contiguous:
                raise ValueError(f"the tree's {name} are of the wrong type")
        by_node = (self.attributes, self.thresholds, self.first_children, self.shares)
        if self.size == 0 or any(len(array) != self.size for array in by_node):
            raise ValueError("the tree's arrays differ in length")
        self._check_tests(header)
        self._check_links()
        self._check_entries(header.outputs)

    def _check_tests(self, header: Header) -> None:
        if not np.isin(self.kinds, list(NodeKind)).all():
            raise ValueError("the tree has an unknown kind of node")
        splits = ~self.is_leaf
        kinds, attributes = self.kinds[splits], self.attributes[splits]
        if not np.isin(attributes, header.feature_indices).all():
            raise ValueError("the tree tests an attribute that the data does not have")
        labels = np.array([len(attribute.labels) for attribute in header.attributes])[attributes]
        thresholds = self.thresholds[splits]
        names_a_label = (thresholds >= 0) & (thresholds < labels)
        fits = np.select(
            [kinds == NodeKind.EACH_LABEL, kinds == NodeKind.ONE_LABEL],
            [(thresholds == labels) & (labels > 0), names_a_label],
            labels == 0,
        )
        if not fits.all():
            raise ValueError("a test of the tree does not fit its attribute")

    def _check_links(self) -> None:
        """Every node but the root must have exactly one parent, which comes before it."""
        splits = np.flatnonzero(~self.is_leaf)
        splits = splits[np.argsort(self.first_children[splits])]
        firsts = self.first_children[splits]
        ends = np.cumsum(np.concatenate([[1], self.branch_counts()[splits]]))
        if ends[-1] != self.size or (firsts != ends[:-1]).any() or (firsts <= splits).any():
            raise ValueError("the nodes do not form a tree")

    def _check_entries(self, outputs: int) -> None:
        starts, classes = self.entry_starts.astype(np.intp), self.entry_classes
        if len(starts) != self.size + 1 or starts[0] != 0 or (np.diff(starts) < 0).any():
            raise ValueError("the tree's class weights are out of order")
        if not starts[-1] == len(classes) == len(self.entry_weights):
            raise ValueError("the tree's class weights are incomplete")
        if ((classes < 0) | (classes >= outputs)).any():
            raise ValueError("the tree weighs a class that the data does not have")
