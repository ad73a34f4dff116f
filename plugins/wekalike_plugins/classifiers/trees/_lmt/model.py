"""A finished logistic model tree: its predictions, text and graph."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Self

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Model, Record
from wekalike.plugin.java import EPSILON
from wekalike_plugins.classifiers.trees._lmt.growing import LogisticNode, NodeTest
from wekalike_plugins.classifiers.trees._lmt.inputs import encoded_again, inputs_of, tested_header
from wekalike_plugins.common.c45.text import THRESHOLD_DECIMALS
from wekalike_plugins.common.fill_values import FillValues
from wekalike_plugins.common.inputs.columns import input_columns, input_names
from wekalike_plugins.common.logit_boost.design_matrix import filled_batches
from wekalike_plugins.common.logit_boost.model import (
    BoostedLines,
    rule_out,
    validate_empty_classes,
    validate_filler,
)
from wekalike_plugins.common.tree import (
    NodeKind,
    Tree,
    Visit,
    depth_first,
    graph_statements,
    tree_text,
)

_NO_TEST = NodeTest(NodeKind.LEAF, 0, 0, 0)
_CELLS_PER_BATCH = 2**19  # Every leaf that a batch reaches costs a call.


class LogisticLeaf(Record):
    lines: BoostedLines
    own_rounds: int
    total_rounds: int  # Its ancestors' too.
    rows: int


class LogisticTreeModel(Model):
    filler: FillValues
    binary_splits: bool  # If so, the tree's attributes are those of the indicator coding.
    tree: Tree
    shown_thresholds: Floats  # A split on residuals sends a little more left than its text says.
    leaves: tuple[LogisticLeaf, ...]  # In the order of their nodes.
    decimal_places: int
    empty_classes: tuple[int, ...] = ()
    encodes_once: bool = False  # If not, binary splits go with `encoded_again`.

    @classmethod
    def of(
        cls,
        grown: Sequence[LogisticNode],
        filler: FillValues,
        *,
        spans: Floats,
        empty_classes: tuple[int, ...],
        binary_splits: bool,
        decimal_places: int,
    ) -> Self:
        nodes = _breadth_first(grown)
        tests = [node.test or _NO_TEST for node in nodes]
        return cls(
            filler=filler,
            binary_splits=binary_splits,
            tree=_tree_of(tests),
            shown_thresholds=np.array([test.shown_threshold for test in tests], np.float64),
            leaves=tuple(
                LogisticLeaf(
                    lines=BoostedLines.of(node.lines, spans),
                    own_rounds=node.own_rounds,
                    total_rounds=node.total_rounds,
                    rows=node.rows,
                )
                for node in nodes
                if node.test is None and node.lines is not None
            ),
            decimal_places=decimal_places,
            empty_classes=empty_classes,
            encodes_once=True,
        )

    @property
    def leaf_count(self) -> int:
        return len(self.leaves)

    @property
    def node_count(self) -> int:
        return self.tree.size

    def distribution(self, data: Dataset) -> Floats:
        result = np.empty((len(data), data.header.outputs))
        leaves = self._leaves_by_node()
        for span, batch in filled_batches(data, self.filler, _CELLS_PER_BATCH):
            tested, cells = inputs_of(batch, self.binary_splits)
            if self.binary_splits and not self.encodes_once:
                cells = encoded_again(tested, data.header)
            reached = self.tree.reached(tested)
            order = np.argsort(reached, kind="stable")
            for rows in np.split(order, np.flatnonzero(np.diff(reached[order])) + 1):
                leaves[reached[rows[0]]].lines.write_probabilities(cells, rows, result[span])
        return rule_out(self.empty_classes, result)

    def predict(self, data: Dataset) -> Floats:
        """A later class wins only if it is clearly more probable."""
        labels, highest = np.zeros(len(data)), np.full(len(data), -1.0)
        for label, probabilities in enumerate(self.distribution(data).T):
            wins = probabilities - highest > EPSILON
            labels[wins], highest[wins] = label, probabilities[wins]
        return labels

    def describe(self, header: Header) -> str:
        numbers, leaves = self._leaf_numbers(), self._leaves_by_node()
        names = input_names(header, True)
        models = []
        for visit in depth_first(self.tree):
            models.append("\n" if visit.parent >= 0 else "")
            if visit.is_leaf:
                text = leaves[visit.node].lines.describe(header.classes, names, self.decimal_places)
                models.append(f"LM_{numbers[visit.node]}:{text}")
        tree = tree_text(*self._as_shown(header), self._leaf_text(": "), THRESHOLD_DECIMALS)
        return (
            f"Logistic model tree \n------------------\n{tree}\n\n"
            f"Number of Leaves  : \t{self.leaf_count}\n\n"
            f"Size of the Tree : \t{self.node_count}\n{''.join(models)}"
        )

    def graph(self, header: Header) -> str:
        statements = graph_statements(
            *self._as_shown(header),
            self._leaf_text(""),
            THRESHOLD_DECIMALS,
            ending=lambda visit: " shape=box style=filled" if visit.is_leaf else " ",
        )
        return f"digraph LMTree {{\n{statements}}}\n"

    def measures(self, header: Header) -> dict[str, float]:
        return {"TreeSize": self.node_count, "NumLeaves": self.leaf_count}

    def validate(self, header: Header) -> None:
        validate_filler(self.filler, header)
        validate_empty_classes(self.empty_classes, header)
        tree, tested = self._as_shown(header)
        self.tree.validate(tested)
        tree.validate(tested)
        if self.leaf_count != self.tree.leaf_count:
            raise ValueError("the tree does not have a model in each leaf")
        inputs = len(input_columns(header, True))
        for leaf in self.leaves:
            leaf.lines.validate(inputs, header.outputs)
        if not 0 <= self.decimal_places <= 1000:
            raise ValueError("the number of decimals is out of range")

    def _as_shown(self, header: Header) -> tuple[Tree, Header]:
        tree = dataclasses.replace(self.tree, thresholds=self.shown_thresholds)
        return tree, tested_header(header, self.binary_splits)

    def _leaves_by_node(self) -> dict[int, LogisticLeaf]:
        return dict(zip(np.flatnonzero(self.tree.is_leaf).tolist(), self.leaves, strict=True))

    def _leaf_numbers(self) -> dict[int, int]:
        nodes = (visit.node for visit in depth_first(self.tree) if visit.is_leaf)
        return {node: number for number, node in enumerate(nodes, 1)}

    def _leaf_text(self, prefix: str) -> Callable[[Visit], str]:
        numbers, leaves = self._leaf_numbers(), self._leaves_by_node()

        def text(visit: Visit) -> str:
            leaf = leaves[visit.node]
            rounds = f"{leaf.own_rounds}/{leaf.total_rounds}"
            return f"{prefix}LM_{numbers[visit.node]}:{rounds} ({leaf.rows})"

        return text


def _breadth_first(nodes: Sequence[LogisticNode]) -> list[LogisticNode]:
    """The nodes that pruning has left, with each one's children together."""
    children = defaultdict(list)
    for number, node in enumerate(nodes):
        children[node.parent].append(number)
    order = [0]
    for number in order:
        if nodes[number].test is not None:
            order += children[number]
    return [nodes[number] for number in order]


def _tree_of(tests: Sequence[NodeTest]) -> Tree:
    """From the tests of all nodes, breadth first."""
    size = len(tests)
    unlinked = Tree(
        kinds=np.array([test.kind for test in tests], np.uint8),
        attributes=np.array([test.attribute for test in tests], np.int32),
        thresholds=np.array([test.threshold for test in tests], np.float64),
        first_children=np.zeros(size, np.int32),
        shares=np.zeros(size),  # Missing values are filled in before a row meets the tree.
        entry_starts=np.zeros(size + 1, np.int32),
        entry_classes=np.zeros(0, np.int32),
        entry_weights=np.zeros(0),
        neighbours=np.array([test.neighbours for test in tests], np.float64),
    )
    branches = unlinked.branch_counts()
    first_children = np.where(branches > 0, 1 + np.cumsum(branches) - branches, 0)
    return dataclasses.replace(unlinked, first_children=first_children.astype(np.int32))
