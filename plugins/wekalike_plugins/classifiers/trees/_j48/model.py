"""A trained J48 tree."""

import functools

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Int32s, Ints, Model, Record
from wekalike.plugin.data import arff_text
from wekalike_plugins.common.c45.text import leaf_text, threshold_decimals
from wekalike_plugins.common.tree import PredictionRule, Tree, Visit, graph_statements, tree_text
from wekalike_plugins.common.tree.checks import check_labels, check_starts, check_types

_BY_NODE = {"totals": np.float64, "labels": np.int32, "weights": np.float64, "errors": np.float64}


class NodeRows(Record):
    """The training rows of each node: those from `starts[node]` up to `starts[node + 1]`."""

    data: Dataset
    starts: Int32s
    positions: Ints
    weights: Floats

    def of(self, node: int) -> Dataset:
        own = slice(self.starts[node], self.starts[node + 1])
        return self.data.take(self.positions[own], self.weights[own])

    def validate(self, size: int) -> None:
        check_types(self, {"starts": np.int32, "positions": np.intp, "weights": np.float64})
        check_starts(self.starts, size, self.positions, self.weights)
        if ((self.positions < 0) | (self.positions >= len(self.data))).any():
            raise ValueError("a node has a row that the data does not have")


class C45Tree(Model):
    tree: Tree
    totals: Floats  # by node, what its class weights are divided by
    # By node, what the text shows. It is summed in the parent, and can differ in the last bit.
    labels: Int32s
    weights: Floats
    errors: Floats
    is_pruned: bool
    laplace: bool
    full_thresholds: bool
    node_rows: NodeRows | None = None

    @property
    def leaf_count(self) -> int:
        return self.tree.leaf_count

    @property
    def node_count(self) -> int:
        return self.tree.size

    def distribution(self, data: Dataset) -> Floats:
        return self.tree.distribution(data, self._rule(self.laplace))

    def add_distribution(self, data: Dataset, totals: Floats) -> None:
        self.tree.add_distribution(data, totals, self._rule(self.laplace))

    def predict(self, data: Dataset) -> Floats:
        """The first class that no later one clearly beats, without Laplace's correction."""
        return self.tree.labels(data, self._rule(laplace=False))

    def describe(self, header: Header) -> str:
        body = tree_text(
            self.tree,
            header,
            lambda visit: f": {self._leaf_text(header, visit)}",
            threshold_decimals(in_full=self.full_thresholds),
        )
        return (
            f"J48 {'pruned' if self.is_pruned else 'unpruned'} tree\n------------------\n{body}\n\n"
            f"Number of Leaves  : \t{self.leaf_count}\n\nSize of the tree : \t{self.node_count}\n"
        )

    def graph(self, header: Header) -> str:
        statements = graph_statements(
            self.tree,
            header,
            functools.partial(self._leaf_text, header),
            threshold_decimals(in_full=self.full_thresholds),
            ending=self._node_ending,
        )
        return f"digraph J48Tree {{\n{statements}}}\n"

    def measures(self, header: Header) -> dict[str, float]:
        leaves = self.leaf_count
        return {"TreeSize": self.node_count, "NumLeaves": leaves, "NumRules": leaves}

    def summary(self, header: Header) -> str:
        return f"Number of leaves: {self.leaf_count}\nSize of the tree: {self.node_count}\n"

    def validate(self, header: Header) -> None:
        self.tree.validate(header)
        check_types(self, _BY_NODE)
        if any(len(getattr(self, name)) != self.tree.size for name in _BY_NODE):
            raise ValueError("the weights do not fit the tree")
        check_labels(self.labels, header)
        if self.node_rows is not None:
            self.node_rows.validate(self.tree.size)

    def _rule(self, laplace: bool) -> PredictionRule:
        return PredictionRule(smoothing=float(laplace), shares_descend=True, totals=self.totals)

    def _leaf_text(self, header: Header, visit: Visit) -> str:
        node = visit.node
        label = header.classes[self.labels.item(node)]
        return leaf_text(label, self.weights.item(node), self.errors.item(node))

    def _node_ending(self, visit: Visit) -> str:
        ending = " shape=box style=filled " if visit.is_leaf else " "
        if self.node_rows is None:
            return ending
        rows = self.node_rows.of(visit.node)
        text = arff_text(rows, blank_line=False)
        if len(rows):
            text = text.removesuffix("\n")
        return f"{ending}data =\n{text}\n,\n"
