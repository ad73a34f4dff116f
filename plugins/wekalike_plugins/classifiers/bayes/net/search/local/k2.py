"""Greedy search along a fixed order of the nodes."""

from typing import Annotated

from wekalike.plugin import Option, OptionError
from wekalike_plugins.classifiers.bayes._network.search import (
    ANY_NUMBER,
    MaxParents,
    NetworkSearch,
    NoArcs,
    Structure,
)


class K2(NetworkSearch):
    """Gives each node the best parents among those before it, with the class first of all.

    Cooper and Herskovits (1992), A Bayesian Method for the Induction of Probabilistic Networks
    from Data.
    """

    max_parents: MaxParents = ANY_NUMBER
    no_arcs: NoArcs = False
    random_order: Annotated[bool, Option("-R", "Not built: shuffle the nodes first.")] = False

    def __post_init__(self) -> None:
        if self.random_order:
            raise OptionError(
                "K2 -R has no seed, so its result cannot be repeated. Use the Reorder filter."
            )

    @property
    def starts_naive(self) -> bool:
        return not self.no_arcs

    def improve(self, structure: Structure) -> None:
        order = [structure.target, *structure.features]
        for place, node in enumerate(order):
            while len(structure.parents[node]) < self.max_parents:
                earlier = [other for other in order[:place] if other not in structure.parents[node]]
                scores = structure.scores_with(node, earlier)
                if not scores or not max(scores) > structure.score(node, structure.parents[node]):
                    break
                structure.add(node, earlier[scores.index(max(scores))])
