"""Growing a full tree, in which every node refines its parent's logistic model."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, Floats, Ints, report_progress
from wekalike.plugin.java import EPSILON
from wekalike_plugins.classifiers.trees._lmt.residual_split import (
    UNUSABLE,
    Residuals,
    tolerant_threshold,
)
from wekalike_plugins.common.c45.gaps import least_gaps
from wekalike_plugins.common.c45.node_splitter import NodeSplitter
from wekalike_plugins.common.c45.training_set import TrainingSet
from wekalike_plugins.common.logit_boost.booster import FOLDS, Booster, BoostSettings
from wekalike_plugins.common.tree import NodeKind
from wekalike_plugins.common.tree.tree import Neighbours


class NodeTest(NamedTuple):
    kind: NodeKind
    attribute: int
    threshold: float  # As `Tree` has it.
    shown_threshold: float
    neighbours: Neighbours = (0, 0)


@dataclass(slots=True, kw_only=True)
class LogisticNode:
    parent: int  # -1 for the root
    rows: int
    own_rounds: int
    total_rounds: int
    errors: float  # Of the node's own model, on its training rows.
    test_errors: float
    lines: Floats | None
    test: NodeTest | None


class _PendingNode(NamedTuple):
    """What a node hands to a child."""

    parent: int
    rows: Ints
    test_rows: Ints
    lines: Floats
    rounds: int


class LogisticTreeGrower:
    """Grows trees on any rows of one data set. Threads can share it."""

    def __init__(
        self,
        data: Dataset,
        booster: Booster,
        settings: BoostSettings,
        *,
        min_rows: int,
        splitter: NodeSplitter | None,
    ) -> None:
        """Without a splitter of C4.5's splits, the splits are on residuals."""
        self._header = data.header
        self._column = data.column if data.is_sparse else functools.cache(data.column)
        self._tolerances = (
            least_gaps(TrainingSet(data), EPSILON).tolist() if splitter is None else []
        )
        self._booster, self._settings = booster, settings
        self._min_rows, self._splitter = min_rows, splitter

    def grow(self, rows: Ints, test_rows: Ints) -> list[LogisticNode]:
        """The nodes, depth first. A tree with test rows is only a fold's, and keeps no models."""
        nodes: list[LogisticNode] = []
        rows_in_leaves = 0
        pending = [_PendingNode(-1, rows, test_rows, self._booster.zero_lines(), 0)]
        while pending:
            branch = pending.pop()
            lines, rounds = branch.lines, 0
            if len(branch.rows) >= FOLDS:
                lines, rounds = self._booster.fit(branch.rows, lines, self._settings, branch.rounds)
            node = LogisticNode(
                parent=branch.parent,
                rows=len(branch.rows),
                own_rounds=rounds,
                total_rounds=branch.rounds + rounds,
                errors=self._errors(branch.rows, lines),
                test_errors=self._errors(branch.test_rows, lines),
                lines=None if len(test_rows) else lines,
                test=self._choose(branch.rows, lines),
            )
            if node.test is None:
                rows_in_leaves += node.rows
                report_progress(rows_in_leaves / len(rows))
            else:
                if node.lines is not None:
                    node.test = self._with_neighbours(node.test, branch.rows)
                pending += [
                    _PendingNode(len(nodes), *parts, lines, node.total_rounds)
                    for parts in reversed(self._partition(branch, node.test))
                ]
            nodes.append(node)
        return nodes

    def _with_neighbours(self, test: NodeTest, rows: Ints) -> NodeTest:
        if test.kind != NodeKind.AT_MOST:
            return test
        values = self._column(test.attribute)[rows]
        left = values <= test.threshold
        return test._replace(neighbours=(values[left].max(), values[~left].min()))

    def _errors(self, rows: Ints, lines: Floats) -> float:
        return self._booster.scored_rows(rows).errors(lines) if len(rows) else 0

    def _choose(self, rows: Ints, lines: Floats) -> NodeTest | None:
        if len(rows) <= self._min_rows:
            return None
        if self._splitter is None:
            return self._choose_on_residuals(rows, lines)
        choice = self._splitter.find_test(rows)
        return None if choice is None else NodeTest(*choice, shown_threshold=choice[2])

    def _choose_on_residuals(self, rows: Ints, lines: Floats) -> NodeTest | None:
        residuals = Residuals(*self._booster.scored_rows(rows).working_values(lines))
        best, test = UNUSABLE, None
        for index, feature in zip(self._header.feature_indices, self._header.features, strict=True):
            values, tolerance = self._column(index)[rows], self._tolerances[index]
            if feature.is_nominal:
                candidate = residuals.evaluate_labels(values)
            else:
                candidate = residuals.evaluate_numbers(values, tolerance)
            if candidate.gain <= best.gain:
                continue
            best = candidate
            if feature.is_nominal:
                test = NodeTest(
                    NodeKind.EACH_LABEL, index, len(feature.labels), len(feature.labels)
                )
            else:
                threshold = tolerant_threshold(best.midpoint, tolerance)
                test = NodeTest(NodeKind.AT_MOST, index, threshold, best.midpoint)
        return test

    def _partition(self, branch: _PendingNode, test: NodeTest) -> list[tuple[Ints, Ints]]:
        """Each child's rows and test rows. The order of the rows decides its folds and sums."""
        rows = branch.rows if self._splitter is None else self._splitter.reordered(branch.rows)
        return list(zip(self._parts(rows, test), self._parts(branch.test_rows, test), strict=True))

    def _parts(self, rows: Ints, test: NodeTest) -> list[Ints]:
        values = self._column(test.attribute)[rows]
        if test.kind == NodeKind.AT_MOST:
            left = values <= test.threshold
            return [rows[left], rows[~left]]
        sizes = np.bincount(values.astype(np.intp), minlength=int(test.threshold))
        return np.split(rows[np.argsort(values, kind="stable")], np.cumsum(sizes[:-1]))
