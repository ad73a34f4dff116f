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
from wekalike_plugins.common.c45.sample import Sample
from wekalike_plugins.common.c45.single import SplitChooser
from wekalike_plugins.common.logit_boost.booster import FOLDS, Booster, Schedule
from wekalike_plugins.common.tree import NodeKind
from wekalike_plugins.common.tree.tree import Neighbours


class Test(NamedTuple):
    kind: NodeKind
    attribute: int
    threshold: float  # As `Tree` has it.
    shown_threshold: float
    neighbours: Neighbours = (0, 0)


@dataclass(slots=True, kw_only=True)
class Node:
    parent: int  # -1 for the root
    rows: int
    own_rounds: int
    total_rounds: int
    mistakes: float  # Of the node's own model, on its training rows.
    test_mistakes: float
    lines: Floats | None
    test: Test | None


class _Branch(NamedTuple):
    """What a node hands to a child."""

    parent: int
    rows: Ints
    test_rows: Ints
    lines: Floats
    rounds: int


class Grower:
    """Grows trees on any rows of one data set. Threads can share it."""

    def __init__(
        self,
        data: Dataset,
        booster: Booster,
        schedule: Schedule,
        *,
        min_rows: int,
        chooser: SplitChooser | None,
    ) -> None:
        """Without a chooser of C4.5's splits, the splits are on residuals."""
        self._header = data.header
        self._column = data.column if data.is_sparse else functools.cache(data.column)
        self._tolerances = least_gaps(Sample(data), EPSILON).tolist() if chooser is None else []
        self._booster, self._schedule = booster, schedule
        self._min_rows, self._chooser = min_rows, chooser

    def grow(self, rows: Ints, test_rows: Ints) -> list[Node]:
        """The nodes, depth first. A tree with test rows is only a trial, and keeps no models."""
        nodes: list[Node] = []
        rows_in_leaves = 0
        pending = [_Branch(-1, rows, test_rows, self._booster.zero_lines(), 0)]
        while pending:
            branch = pending.pop()
            lines, rounds = branch.lines, 0
            if len(branch.rows) >= FOLDS:
                lines, rounds = self._booster.fit(branch.rows, lines, self._schedule, branch.rounds)
            node = Node(
                parent=branch.parent,
                rows=len(branch.rows),
                own_rounds=rounds,
                total_rounds=branch.rounds + rounds,
                mistakes=self._mistakes(branch.rows, lines),
                test_mistakes=self._mistakes(branch.test_rows, lines),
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
                    _Branch(len(nodes), *parts, lines, node.total_rounds)
                    for parts in reversed(self._divide(branch, node.test))
                ]
            nodes.append(node)
        return nodes

    def _with_neighbours(self, test: Test, rows: Ints) -> Test:
        if test.kind != NodeKind.AT_MOST:
            return test
        values = self._column(test.attribute)[rows]
        left = values <= test.threshold
        return test._replace(neighbours=(values[left].max(), values[~left].min()))

    def _mistakes(self, rows: Ints, lines: Floats) -> float:
        return self._booster.sample(rows).mistakes(lines) if len(rows) else 0

    def _choose(self, rows: Ints, lines: Floats) -> Test | None:
        if len(rows) <= self._min_rows:
            return None
        if self._chooser is None:
            return self._choose_on_residuals(rows, lines)
        choice = self._chooser.choose(rows)
        return None if choice is None else Test(*choice, shown_threshold=choice[2])

    def _choose_on_residuals(self, rows: Ints, lines: Floats) -> Test | None:
        residuals = Residuals(*self._booster.sample(rows).working_values(lines))
        best, test = UNUSABLE, None
        for index, feature in zip(self._header.feature_indices, self._header.features, strict=True):
            values, tolerance = self._column(index)[rows], self._tolerances[index]
            if feature.is_nominal:
                rating = residuals.rate_labels(values)
            else:
                rating = residuals.rate_numbers(values, tolerance)
            if rating.gain <= best.gain:
                continue
            best = rating
            if feature.is_nominal:
                test = Test(NodeKind.EACH_LABEL, index, len(feature.labels), len(feature.labels))
            else:
                threshold = tolerant_threshold(best.midpoint, tolerance)
                test = Test(NodeKind.AT_MOST, index, threshold, best.midpoint)
        return test

    def _divide(self, branch: _Branch, test: Test) -> list[tuple[Ints, Ints]]:
        """Each child's rows and test rows. The order of the rows decides its folds and sums."""
        rows = branch.rows if self._chooser is None else self._chooser.reordered(branch.rows)
        return list(zip(self._parts(rows, test), self._parts(branch.test_rows, test), strict=True))

    def _parts(self, rows: Ints, test: Test) -> list[Ints]:
        values = self._column(test.attribute)[rows]
        if test.kind == NodeKind.AT_MOST:
            left = values <= test.threshold
            return [rows[left], rows[~left]]
        sizes = np.bincount(values.astype(np.intp), minlength=int(test.threshold))
        return np.split(rows[np.argsort(values, kind="stable")], np.cumsum(sizes[:-1]))
