"""What the searches for a network's arcs share."""

from typing import Annotated

from wekalike.plugin import Option, Scheme
from wekalike_plugins.classifiers.bayes._network.counts import NodeRows, Parents
from wekalike_plugins.classifiers.bayes._network.scores import ScoreName, node_score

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
        self._weight = max(len(rows.weights), 1)
        self._scores: dict[tuple[int, Parents], float] = {}

    def score(self, node: int, parents: Parents) -> float:
        if (node, parents) not in self._scores:
            counts = self._rows.counts(node, parents)
            self._scores[node, parents] = node_score(self._score_name, counts, self._weight)
        return self._scores[node, parents]

    def score_with(self, node: int, parent: int) -> float:
        return self.score(node, (*self.parents[node], parent))

    def addition_gain(self, node: int, parent: int) -> float:
        return self.score_with(node, parent) - self.score(node, self.parents[node])

    def removal_gain(self, node: int, parent: int) -> float:
        return self.score(node, self._without(node, parent)) - self.score(node, self.parents[node])

    def add(self, node: int, parent: int) -> None:
        self.parents[node] += (parent,)

    def remove(self, node: int, parent: int) -> None:
        self.parents[node] = self._without(node, parent)

    def ancestors(self, node: int) -> set[int]:
        found, pending = set(), [node]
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
