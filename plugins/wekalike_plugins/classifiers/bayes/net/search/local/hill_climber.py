"""Greedy search that adds, removes and reverses arcs."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from wekalike.plugin import Option
from wekalike_plugins.classifiers.bayes._network.search import (
    ANY_NUMBER,
    MaxParents,
    NetworkSearch,
    NoArcs,
    Structure,
)


class _Move(NamedTuple):
    gain: float
    added: tuple[int, int] | None = None  # a child and its parent
    removed: tuple[int, int] | None = None


class HillClimber(NetworkSearch):
    """Makes the best change to one arc for as long as that raises the score."""

    reverses: Annotated[bool, Option("-R", "Also try reversing each arc.")] = False
    no_arcs: NoArcs = False
    max_parents: MaxParents = ANY_NUMBER

    @property
    def starts_naive(self) -> bool:
        return not self.no_arcs

    def improve(self, structure: Structure) -> None:
        while True:
            best = max(self._moves(structure), key=lambda move: move.gain, default=_Move(0))
            if not best.gain > 0:
                return
            if best.removed:
                structure.remove(*best.removed)
            if best.added:
                structure.add(*best.added)

    def _moves(self, structure: Structure) -> Iterator[_Move]:
        """Each node's best addition, then the removals and reversals. None closes a cycle."""
        nodes, parents = structure.nodes, structure.parents
        ancestors = [structure.ancestors(node) for node in nodes]
        has_room = [len(each) < self.max_parents for each in parents]
        for child in filter(has_room.__getitem__, nodes):
            taken = {child, *parents[child]}
            free = [node for node in nodes if node not in taken and child not in ancestors[node]]
            if gains := structure.addition_gains(child, free):
                yield _Move(max(gains), added=(child, free[gains.index(max(gains))]))
        arcs = [(child, parent) for child in nodes for parent in parents[child]]
        yield from (_Move(structure.removal_gain(*arc), removed=arc) for arc in arcs)
        for child, parent in arcs if self.reverses else ():
            if has_room[parent] and not any(parent in ancestors[each] for each in parents[child]):
                (gain,) = structure.addition_gains(parent, [child])
                gain += structure.removal_gain(child, parent)
                yield _Move(gain, added=(parent, child), removed=(child, parent))
