"""Sorting attributes by their own merits."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Floats, Header, Option, Search, warn
from wekalike.plugin.java import weka_order
from wekalike.plugin.selection import SearchResult
from wekalike_plugins.attribute_selection._search import (
    NO_THRESHOLD,
    START_LIST,
    Count,
    Threshold,
    listed_columns,
    start_list,
    threshold_line,
)


class Ranker(Search):
    """Ranks the attributes by the merit that each has alone, and selects the best."""

    takes_subsets = False

    ignored: Annotated[
        str, Option("-P", "Attributes to leave out, as in 1,3-5.", codec=START_LIST)
    ] = ""
    threshold: Threshold = NO_THRESHOLD
    count: Count = -1

    def search(self, scores: Floats, header: Header) -> SearchResult:
        listed = listed_columns(self.ignored, header)
        features = np.array(header.feature_indices, dtype=np.intp)
        is_ranked = ~np.isin(features, listed)
        columns, merits = features[is_ranked], scores[is_ranked]
        order = weka_order(merits)[::-1]
        ranked = columns[order].tolist()
        shown = start_list(listed, header)
        ignored_line = f"\tIgnored attributes: {shown}\n" if listed else ""
        return SearchResult(
            search=self.replace(ignored=shown),
            text=f"\tAttribute ranking.\n{ignored_line}{threshold_line(self.threshold)}",
            columns=ranked[: self._selected_count(merits.tolist())],
            ranking=list(zip(ranked, merits[order].tolist(), strict=True)),
        )

    def _selected_count(self, merits: list[float]) -> int:
        if self.threshold == NO_THRESHOLD:
            return self.count if self.count >= 0 else len(merits)
        if self.count >= 0:
            warn("Ranker -T has no effect beside -N.")
            return self.count
        return sum(merit > self.threshold for merit in merits)
