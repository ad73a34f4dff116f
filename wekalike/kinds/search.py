"""Searches, which choose attributes by an evaluator's merits."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wekalike.scheme.kind import SchemeKind
from wekalike.selection.searches import Search

if TYPE_CHECKING:
    from wekalike.checks.check import Check


class SearchKind(SchemeKind):
    base = Search
    namespace = "searches"

    def checks(self) -> Sequence["Check"]:
        from wekalike.checks.searches import CHECKS

        return CHECKS
