"""What the searches for a network's arcs share."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from wekalike.plugin import Floats, Option, Scheme
from wekalike.plugin.java import total
from wekalike_plugins.classifiers.bayes._network.counts import NodeRows, Parents
from wekalike_plugins.classifiers.bayes._network.scores import ScoreName, node_scores
from wekalike_plugins.common.batches import batch_slices

ANY_NUMBER = 100_000
_MOST_CLASS_CONFIGURATIONS = 1024

MaxParents = Annotated[int, Option("-P", "The most parents of a node, the class included.", min=0)]
NoArcs = Annotated[bool, Option("-N", "Start without arcs, and not from naive Bayes.")]


class Structure:
    """Each node's parents, in the order in which it got them, and the scores of others."""

    def __init__(self, rows: NodeRows, score: ScoreName, *, naive: bool) -> None:
        self.target = rows.header.class_position
        self.nodes = range(len(rows.sizes))
        self.features = rows.header.feature_indices
        self.parents: list[Parents] = [
            (self.target,) if naive and node != self.target else () for node in self.nodes
        ]
        self._rows, self._score_name = rows, score
        self._weight = total(rows.weights) or 1
        self._scores: dict[tuple[int, Parents], float] = {}

    def score(self, node: int, parents: Parents) -> float:
        if (node, parents) not in self._scores:
            (self._scores[node, parents],) = self._rate(self._rows.counts(node, parents)[None])
        return self._scores[node, parents]

    def scores_with(self, node: int, others: Sequence[int]) -> list[float]:
        """The node's score with each of these as one more parent."""
        rows, parents = self._rows, self.parents[node]
        by_size = defaultdict(list)
        for other in others:
            if (node, (*parents, other)) not in self._scores:
                by_size[rows.sizes[other]].append(other)
        for size, alike in by_size.items():
            for batch in batch_slices(len(alike), size * rows.configurations((*parents, node))):
                scores = self._rate(rows.counts_with(node, parents, alike[batch]))
                keys = ((node, (*parents, other)) for other in alike[batch])
                self._scores.update(zip(keys, scores, strict=True))
        return [self._scores[node, (*parents, other)] for other in others]

    def addition_gains(self, node: int, others: Sequence[int]) -> list[float]:
        present = self.score(node, self.parents[node]) if others else 0
        return [score - present for score in self.scores_with(node, others)]

    def removal_gain(self, node: int, parent: int) -> float:
        return self.score(node, self._without(node, parent)) - self.score(node, self.parents[node])

    def add(self, node: int, parent: int) -> None:
        self.parents[node] += (parent,)

    def remove(self, node: int, parent: int) -> None:
        self.parents[node] = self._without(node, parent)

    def ancestors(self, node: int) -> set[int]:
        found: set[int] = set()
        pending = [node]
        while pending:
            new = set(self.parents[pending.pop()]) - found
            found |= new
            pending += new
        return found

    def complete_markov_blanket(self) -> None:
        """Link the class to each node that has no bearing on it."""
        target, ancestors = self.target, self.ancestors(self.target)
        for node in self.features:
            is_linked = node in self.parents[target] or target in self.parents[node]
            if is_linked or any(node in each and target in each for each in self.parents):
                continue
            if node not in ancestors:
                self.add(node, target)
            elif self._rows.configurations(self.parents[target]) < _MOST_CLASS_CONFIGURATIONS:
                self.add(target, node)

    def _rate(self, tables: Floats) -> list[float]:
        return list(node_scores(self._score_name, tables, self._weight).tolist())

    def _without(self, node: int, parent: int) -> Parents:
        return tuple(other for other in self.parents[node] if other != parent)


class NetworkSearch(Scheme):
    """Chooses the arcs of a BayesNet. Subclasses write `improve`."""

    markov_blanket: Annotated[
        bool, Option("-mbc", "At the end, link the class to each node with no bearing on it.")
    ] = False
    score: Annotated[ScoreName, Option("-S", "The score of a node's parents.")] = "BAYES"

    @property
    def starts_naive(self) -> bool:
        """Whether the class starts as the parent of every other node."""
        return True

    def improve(self, structure: Structure) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define improve(structure).")

    def search(self, rows: NodeRows) -> list[Parents]:
        structure = Structure(rows, self.score, naive=self.starts_naive)
        self.improve(structure)
        if self.markov_blanket:
            structure.complete_markov_blanket()
        return structure.parents
