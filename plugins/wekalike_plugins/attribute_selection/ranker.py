"""Sorting attributes by their own merits."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Option, warn
from wekalike.plugin.java import weka_order
from wekalike_plugins.attribute_selection._evaluator import AttributeEvaluator
from wekalike_plugins.attribute_selection._search import (
    NO_THRESHOLD,
    START_LIST,
    Count,
    Search,
    Selection,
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

    def search(self, evaluator: AttributeEvaluator, data: Dataset) -> Selection:
        listed = listed_columns(self.ignored, data.header)
        columns = np.array(sorted(set(data.header.feature_indices) - set(listed)), dtype=np.intp)
        merits = evaluator.merits(data)[columns]
        order = weka_order(merits)[::-1]
        ranked = columns[order].tolist()
        shown = start_list(listed, data.header)
        ignored_line = f"\tIgnored attributes: {shown}\n" if listed else ""
        return Selection(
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
