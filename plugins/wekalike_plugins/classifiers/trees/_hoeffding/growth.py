"""Growing a Hoeffding tree.

WEKA takes one row at a time. Leaves do not affect each other, so here each takes all its rows at
once, and only those that are still leaves at the end train their naive Bayes.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, Floats, Ints
from wekalike.plugin.java import java_hash, total
from wekalike_plugins.classifiers.bayes.naive_bayes import NaiveBayesModel
from wekalike_plugins.classifiers.trees._hoeffding._contest import bayes_hits, majority_hits
from wekalike_plugins.classifiers.trees._hoeffding._statistics import Observer, blank_moments
from wekalike_plugins.classifiers.trees._hoeffding.nodes import (
    ADAPTIVE,
    MAJORITY,
    FeatureScales,
    HoeffdingNode,
)

_NO_SPLIT = -1


class Settings(NamedTuple):
    leaf_kind: int
    uses_gini: bool
    confidence: float
    tie_threshold: float
    least_share: float
    grace: float


class Grower:
    def __init__(
        self,
        settings: Settings,
        scales: FeatureScales,
        nodes: Sequence[HoeffdingNode],
        data: Dataset,
    ) -> None:
        self._settings, self._scales, self._nodes, self._data = settings, scales, list(nodes), data
        self._x, self._y = np.ascontiguousarray(data.x), data.y
        self._header = header = data.header
        self._starts = np.cumsum([0, *(len(each.labels) for each in header.features)])
        names = [each.name for each in header.features]
        self._feature_order = np.array(_hash_order(range(len(names)), names), dtype=np.intp)

    def grow(self) -> tuple[HoeffdingNode, ...]:
        pending = [(0, np.arange(len(self._data)))]
        while pending:
            place, rows = pending.pop()
            node = self._nodes[place]
            while len(rows) and not node.children:
                node, rows = self._learn(node, rows)
            if len(rows):
                cells = self._x[rows, self._header.feature_indices.index(node.attribute)]
                node = self._with_branches_for(node, cells)
                parts = (rows[part] for part in node.branches(cells))
                pending += zip(node.children, parts, strict=True)
            self._nodes[place] = node
        return tuple(self._nodes)

    def _with_branches_for(self, node: HoeffdingNode, cells: Floats) -> HoeffdingNode:
        if not node.labels:
            return node
        labels = _by_arrival(node.labels, cells[~np.isnan(cells)].astype(np.intp))
        children = self._append([HoeffdingNode()] * (len(labels) - len(node.labels)))
        return replace(node, labels=labels, children=node.children + children)

    def _append(self, nodes: list[HoeffdingNode]) -> tuple[int, ...]:
        self._nodes += nodes
        return tuple(range(len(self._nodes) - len(nodes), len(self._nodes)))

    def _learn(self, leaf: HoeffdingNode, rows: Ints) -> tuple[HoeffdingNode, Ints]:
        """The node after these rows or, if it splits, after some of them; and the rest."""
        labels, weights = self._y[rows], self._data.weights[rows]
        tally = _Tally(leaf, labels, weights, self._header.outputs)
        if leaf.is_frozen:
            return replace(tally.node_after(len(rows)), is_frozen=True), rows[:0]
        shape = len(self._header.features), self._header.outputs
        counts = (
            np.zeros((self._starts[-1], shape[1])) if leaf.counts is None else leaf.counts.copy()
        )
        moments = blank_moments(*shape) if leaf.moments is None else leaf.moments.copy()
        observer = Observer(self._starts, self._scales.origins, self._scales.units, counts, moments)
        own_classes = _by_arrival(leaf.own_classes, labels)
        order = np.array(_hash_order(own_classes, self._header.classes))
        seen, mark = 0, leaf.mark
        while seen < len(rows):
            due = tally.rows_until_near(mark + self._settings.grace, seen)
            part = slice(seen, due)
            observer.observe(self._x, rows[part], labels[part], weights[part])
            if due > len(rows):
                break
            seen, class_weights = due, tally.weights_after(due)
            if not total(class_weights) - mark > self._settings.grace:
                continue
            mark = total(class_weights)
            if len(class_weights) > 1 and (
                best := self._best_split(observer, class_weights, order)
            ):
                return self._split(tally.node_after(due), *best, observer, counts, order), rows[
                    due:
                ]
        learnt = replace(
            tally.node_after(len(rows)),
            mark=mark,
            kind=leaf.kind,
            is_inherited=leaf.is_inherited,
            own_classes=own_classes,
            counts=counts,
            moments=moments,
        )
        return self._with_bayes(leaf, learnt, tally, rows), rows[:0]

    def _best_split(
        self, observer: Observer, tally: Floats, order: Ints
    ) -> tuple[int, float] | None:
        """The feature and cut, if its lead over the second best is sure or cannot matter."""
        settings = self._settings
        unsplit, merits, cuts = observer.candidates(
            tally, order, settings.uses_gini, settings.least_share
        )
        features = self._feature_order[~np.isnan(merits[self._feature_order])]
        scores = np.append(unsplit, merits[features])
        ranking = np.argsort(scores, kind="stable")
        spread = 1 if settings.uses_gini else math.log2(len(tally))
        bound = math.sqrt(spread * spread * math.log(1 / settings.confidence) / (2 * total(tally)))
        lead = scores.item(ranking[-1]) - scores.item(ranking[-2]) if len(features) else math.inf
        if not (lead > bound or bound < settings.tie_threshold):
            return None
        best = features[ranking[-1] - 1] if ranking[-1] else _NO_SPLIT
        return int(best), math.nan if best == _NO_SPLIT else cuts.item(best)

    def _split(
        self,
        node: HoeffdingNode,
        feature: int,
        cut: float,
        observer: Observer,
        counts: Floats,
        order: Ints,
    ) -> HoeffdingNode:
        if feature == _NO_SPLIT:
            return replace(node, is_frozen=True)
        labels: tuple[int, ...] = ()
        if self._header.features[feature].is_nominal:
            sides = counts[self._starts[feature] : self._starts[feature + 1]]
            labels = tuple(np.flatnonzero(sides.any(axis=1)).tolist())
            sides = sides[list(labels)]
            is_listed = sides > 0
        else:
            sides, is_listed = observer.sides_at(feature, cut)
        if not len(sides):  # The feature has only been missing.
            return replace(node, is_frozen=True)
        children = self._append(
            [
                self._child(side, order[listed[order]])
                for side, listed in zip(sides, is_listed, strict=True)
            ]
        )
        attribute = self._header.feature_indices[feature]
        return replace(node, attribute=attribute, cut=cut, labels=labels, children=children)

    def _child(self, side: Floats, listed: Ints) -> HoeffdingNode:
        classes = _hash_order(listed.tolist(), self._header.classes)
        return HoeffdingNode(
            classes=tuple(classes),
            tally=tuple(side[classes].tolist()),
            mark=total(side[classes]),
            kind=self._settings.leaf_kind,
            is_inherited=True,
        )

    def _with_bayes(
        self, old: HoeffdingNode, leaf: HoeffdingNode, tally: "_Tally", rows: Ints
    ) -> HoeffdingNode:
        if leaf.kind == MAJORITY:
            return leaf
        data, before = self._data.take(rows), old.bayes or self._blank_bayes
        after = before.learn(data)
        if leaf.kind != ADAPTIVE:
            return replace(leaf, bayes=after)
        return replace(
            leaf,
            bayes=after,
            majority_hits=old.majority_hits + tally.majority_hits(),
            bayes_hits=old.bayes_hits + self._bayes_hits(before, after, rows),
        )

    def _bayes_hits(self, before: NaiveBayesModel, after: NaiveBayesModel, rows: Ints) -> float:
        numbers, x = vars(before.numbers), self._x[rows]
        shifts = vars(after.numbers)["shifts"]
        is_nominal = np.array([each.is_nominal for each in self._header.features], dtype=bool)
        return bayes_hits(
            before.class_counts.copy(),
            before.labels.starts,
            before.labels.counts.copy(),
            before.labels.totals.copy(),
            before.numbers.precisions,
            np.zeros(before.numbers.totals.shape) if shifts is None else shifts,
            np.stack([numbers[name] for name in ("totals", "sums", "squares")], axis=2),
            x.compress(is_nominal, axis=1),
            x.compress(~is_nominal, axis=1),
            self._y[rows],
            self._data.weights[rows],
        )

    @cached_property
    def _blank_bayes(self) -> NaiveBayesModel:
        return self._scales.blank_bayes(self._header)


class _Tally:
    """A leaf's class weights as its rows come. A class enters with 1."""

    def __init__(self, leaf: HoeffdingNode, labels: Ints, weights: Floats, classes: int) -> None:
        self._classes, self._weights = _by_arrival(leaf.classes, labels), weights
        places = np.zeros(classes, dtype=np.intp)
        places[list(self._classes)] = np.arange(len(self._classes))
        self._places, self._inherited = places[labels], leaf.tally
        latest = np.maximum.accumulate(self._places)
        self._entries = np.searchsorted(latest, np.arange(len(leaf.tally), len(self._classes)))
        self._counted, self._running = 0, np.append(leaf.tally, np.ones(len(self._entries)))
        steps = weights.copy()
        steps[self._entries] += 1
        self._totals = np.cumsum(np.append(total(leaf.tally), steps))[1:]

    def rows_until_near(self, weight: float, seen: int) -> int:
        """How many rows take the total to this, within rounding; one too many if none do."""
        return max(int(self._totals.searchsorted(weight * (1 - 1e-9))), seen) + 1

    def weights_after(self, count: int) -> Floats:
        """The counts must rise from call to call."""
        part, self._counted = slice(self._counted, count), count
        np.add.at(self._running, self._places[part], self._weights[part])
        return self._running[: len(self._inherited) + self._entries.searchsorted(count)]

    def node_after(self, count: int) -> HoeffdingNode:
        tally = tuple(self.weights_after(count).tolist())
        return HoeffdingNode(classes=self._classes[: len(tally)], tally=tally)

    def majority_hits(self) -> float:
        start = np.append(self._inherited, np.full(len(self._entries), -1.0))
        return majority_hits(start, self._places, self._weights)


def _by_arrival(known: tuple[int, ...], labels: Ints) -> tuple[int, ...]:
    firsts = np.full(labels.max(initial=-1) + 1, len(labels))
    np.minimum.at(firsts, labels, np.arange(len(labels)))
    return tuple(dict.fromkeys([*known, *labels[np.sort(firsts[firsts < len(labels)])].tolist()]))


def _hash_order(keys: Iterable[int], texts: Sequence[str]) -> list[int]:
    """The order in which Java's hash map holds these texts, which decides WEKA's ties."""
    hashes = {key: java_hash(texts[key]) % 2**32 for key in keys}
    size = 16
    while 0.75 * size < len(hashes):
        size *= 2
    return sorted(hashes, key=lambda key: (hashes[key] ^ hashes[key] >> 16) % size)
