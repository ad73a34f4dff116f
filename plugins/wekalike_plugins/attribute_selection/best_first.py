"""Hill climbing that can go back to earlier subsets."""

from collections.abc import Iterator
from typing import Annotated, Literal

from wekalike.plugin import Header, Option, Search
from wekalike.plugin.selection import SearchResult, Subset, SubsetScorer, toggled
from wekalike_plugins.attribute_selection._search import (
    StartSet,
    listed_columns,
    merit_line,
    start_list,
)

_BACKWARD, _FORWARD = 0, 1
_DIRECTIONS = ("backward", "forward", "bi-directional")
_LEAST_GAIN = 1e-5


class BestFirst(Search):
    """Adds or removes one attribute at a time, always going on from the best untried subset.

    It stops when several such steps in a row have found nothing better.
    """

    start: StartSet = ""
    direction: Annotated[
        Literal[0, 1, 2], Option("-D", "0 removes attributes, 1 adds them, and 2 does both.")
    ] = 1
    patience: Annotated[int, Option("-N", "Stop after this many fruitless steps.", min=1)] = 5
    cache_size: Annotated[
        int,
        Option(
            "-S",
            "Subsets to remember per attribute. It changes only the printed count of subsets.",
            min=0,
            shown=lambda _: False,
        ),
    ] = 1

    def search(self, scores: SubsetScorer, header: Header) -> SearchResult:
        listed = listed_columns(self.start, header)
        start, size = tuple(sorted(set(listed) - {header.class_position})), len(listed)
        if not listed and self.direction == _BACKWARD:
            start, size = header.feature_indices, len(header.feature_indices)
            listed = [*start, 0]  # WEKA's list ends in a spare entry.
        seen = _SubsetCounter(start, self.cache_size * len(header.attributes))
        best, merit = self._climb(scores, header, start, size, seen)
        shown = start_list(listed, header)
        text = (
            f"\tBest first.\n\tStart set: {shown if listed else 'no attributes'}\n"
            f"\tSearch direction: {_DIRECTIONS[self.direction]}\n"
            f"\tStale search after {self.patience} node expansions\n"
            f"\tTotal number of subsets evaluated: {bool(listed) + seen.count}\n"
            f"{merit_line(merit, scores.unit)}"
        )
        return SearchResult(scores.completed(best), text=text, search=self.replace(start=shown))

    def _climb(
        self, scorer: SubsetScorer, header: Header, start: Subset, size: int, seen: "_SubsetCounter"
    ) -> tuple[Subset, float]:
        best, best_merit, best_size = start, scorer.merit(start), size
        queue = [(best_merit, start)]
        fruitless = 0
        while queue and fruitless < self.patience:
            _, head = queue.pop(0)
            fruitless += 1
            for subset, merit in self._neighbours(scorer, header, head):
                seen.add(subset)
                self._offer(queue, subset, merit)
                if len(subset) > len(head):
                    is_better = merit - best_merit > _LEAST_GAIN * scorer.unit
                else:
                    is_better = merit > best_merit or (
                        merit == best_merit and len(subset) < best_size
                    )
                if is_better:
                    best, best_merit, best_size, fruitless = subset, merit, len(subset), 0
        return best, best_merit

    def _neighbours(
        self, scorer: SubsetScorer, header: Header, head: Subset
    ) -> Iterator[tuple[Subset, float]]:
        changes: list[int] = []
        if self.direction != _BACKWARD:
            changes += sorted(set(header.feature_indices).difference(head))
        if self.direction != _FORWARD:
            changes += head
        for column, merit in zip(changes, scorer.neighbour_merits(head, changes), strict=True):
            yield toggled(head, column), merit

    def _offer(self, queue: list[tuple[float, Subset]], subset: Subset, merit: float) -> None:
        if len(queue) == self.patience and merit <= queue[-1][0]:
            return
        place = next((place for place, (other, _) in enumerate(queue) if merit > other), len(queue))
        queue.insert(place, (merit, subset))
        del queue[self.patience :]


class _SubsetCounter:
    """Counts subsets as WEKA does: again, once its memory has been emptied."""

    def __init__(self, start: Subset, capacity: int) -> None:
        self.count = 0
        self._remembered = {start}
        self._added = 0
        self._capacity = capacity

    def add(self, subset: Subset) -> None:
        if subset in self._remembered:
            return
        if self._added > self._capacity:
            self._remembered, self._added = set(), 0
        self._remembered.add(subset)
        self._added += 1
        self.count += 1
