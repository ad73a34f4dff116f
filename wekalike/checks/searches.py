"""The checks of a search, on merits that are made up."""

from collections.abc import Sequence

import numpy as np

from wekalike.checks.check import Check, expect
from wekalike.data import Attribute, Header
from wekalike.selection.evaluators import FunctionScorer
from wekalike.selection.searches import Search

_MERITS = (-0.2, 0.1, 0.9, -0.4, 0.3, -0.1, -0.3)
_BEST = 2


def _selected(search: Search, merits: Sequence[float], class_position: int) -> list[int]:
    """The places in `merits` of what is selected. A subset's merit is the sum of its members'."""
    attributes = tuple(Attribute(f"a{column}") for column in range(len(merits) + 1))
    header = Header("sample", attributes, class_position)
    features = header.feature_indices
    by_column = dict(zip(features, merits, strict=True))
    scorer = FunctionScorer(lambda subset: sum(by_column[column] for column in subset))
    columns = list(search.search(scorer if search.takes_subsets else np.array(merits), header)[0])
    expect(class_position not in columns, "the class is selected")
    expect(set(columns) <= set(features), f"{columns} are not all positions of attributes")
    expect(len(set(columns)) == len(columns), f"{columns} holds an attribute twice")
    return list(map(features.index, columns))


def positions(search: Search) -> None:
    for class_position in (len(_MERITS), 0, 3):
        _selected(search, _MERITS, class_position)


def best_attribute(search: Search) -> None:
    for class_position in (len(_MERITS), 0):
        selected = _selected(search, _MERITS, class_position)
        expect(_BEST in selected, "the attribute that adds most to any subset is not selected")


def determinism(search: Search) -> None:
    for merits in (_MERITS, [0.0] * len(_MERITS)):
        first, *others = (_selected(search, merits, len(merits)) for _ in range(4))
        expect(all(other == first for other in others), "the same merits give two selections")


CHECKS = (
    Check(
        "positions",
        positions,
        "Return a SearchResult whose columns come from `header.feature_indices`, each once. The "
        "class can be any column.",
        is_prerequisite=True,
    ),
    Check("best attribute", best_attribute, "A higher merit is a better one."),
    Check(
        "determinism",
        determinism,
        "Declare `seed: Seed = 1`, and draw only from `Random(self.seed)`.",
    ),
)
