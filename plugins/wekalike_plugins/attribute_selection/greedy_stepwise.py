"""Forward selection and backward elimination."""

import math
from collections.abc import Iterator
from typing import Annotated

from wekalike.plugin import Header, Option, OptionError, Search, warn
from wekalike.plugin.selection import SearchResult, Subset, SubsetScorer, toggled
from wekalike_plugins.attribute_selection._search import (
    NO_THRESHOLD,
    Count,
    StartSet,
    Threshold,
    listed_columns,
    merit_line,
    start_list,
    threshold_line,
)

_FORWARD_RANKING = (
    "\n\tRanking is the order that attributes were added, starting \n"
    "\twith no attributes. The merit scores in the left column\n"
    "\tare the goodness of the subset after the adding the\n"
    "\tcorresponding attribute in the right column to the subset.\n"
)
_BACKWARD_RANKING = (
    "\n\tThe attribute that was removed last ranks first. Each merit\n"
    "\tis that of the attributes that were left after its removal.\n"
)


class GreedyStepwise(Search):
    """Adds, or removes, the one best attribute at a time for as long as that helps."""

    backward: Annotated[bool, Option("-B", "Start from all attributes, and remove.")] = False
    conservative: Annotated[bool, Option("-C", "Go on adding while the merit holds.")] = False
    start: StartSet = ""
    ranks: Annotated[
        bool, Option("-R", "Go on to the end, and rank the attributes by their steps.")
    ] = False
    threshold: Threshold = NO_THRESHOLD
    count: Count = -1
    slots: Annotated[
        int, Option("-num-slots", "Accepted for WEKA's scripts; --threads sets the threads.", min=0)
    ] = 1

    def search(self, scores: SubsetScorer, header: Header) -> SearchResult:
        listed = listed_columns(self.start, header)
        shown = start_list(listed, header)
        subset, start_text = tuple(sorted(set(listed) - {header.class_position})), shown
        if not listed:
            subset = header.feature_indices if self.backward else ()
            start_text = "all attributes" if self.backward else "no attributes"
        direction = "backwards" if self.backward else "forwards"
        text = f"\tGreedy Stepwise ({direction}).\n\tStart set: {start_text}\n"
        merit = scores.merit(subset)
        steps = list(self._steps(scores, header, subset, merit))
        if self.ranks:
            ranking = steps[::-1] if self.backward else steps
            text += _BACKWARD_RANKING if self.backward else _FORWARD_RANKING
            text += threshold_line(self.threshold)
            return SearchResult(self._top(ranking), ranking, text, self.replace(start=shown))
        if self.count >= 0 or self.threshold != NO_THRESHOLD:
            warn("GreedyStepwise -N and -T cut a ranking, so they have no effect without -R.")
        found = tuple(sorted(set(subset).symmetric_difference(column for column, _ in steps)))
        text += merit_line(steps[-1][1] if steps else merit, scores.unit)
        return SearchResult(scores.completed(found), text=text, search=self.replace(start=shown))

    def _steps(
        self, scorer: SubsetScorer, header: Header, subset: Subset, merit: float
    ) -> Iterator[tuple[int, float]]:
        """The attribute that each step adds or removes, and the merit after it."""
        takes_ties = self.backward or self.conservative
        open_columns = sorted(
            subset if self.backward else set(header.feature_indices) - set(subset)
        )
        while open_columns:
            chosen, merit = None, -math.inf if self.ranks else merit
            merits = scorer.neighbour_merits(subset, open_columns)
            for column, candidate in zip(open_columns, merits, strict=True):
                if candidate > merit or (takes_ties and candidate == merit):
                    chosen, merit = column, candidate
            if chosen is None:
                return
            yield chosen, merit
            open_columns.remove(chosen)
            subset = toggled(subset, chosen)

    def _top(self, ranking: list[tuple[int, float]]) -> list[int]:
        if self.count > len(ranking):
            raise OptionError(
                f"GreedyStepwise -N {self.count} is more than the {len(ranking)} ranked attributes."
            )
        above = sum(merit > self.threshold for _, merit in ranking)
        return [column for column, _ in ranking[: self.count if self.count >= 0 else above]]
