"""The two kinds of evaluator: of single attributes, and of subsets."""

import bisect
import sys
from collections.abc import Sequence
from typing import ClassVar, TypeAlias

from wekalike.plugin import CapabilityError, Dataset, Floats, Handles, Header, parallel_map
from wekalike.plugin.files import Command
from wekalike.plugin.kinds import WAIVABLE, check_class, check_features, check_rows, take_values
from wekalike.plugin.options import OptionList, SkipChecks
from wekalike_plugins.attribute_selection._command import SelectionRun

Subset: TypeAlias = tuple[int, ...]
"""Attribute positions, rising."""


def toggled(subset: Subset, column: int) -> Subset:
    """The subset without the column if it has it, and otherwise with it."""
    place = bisect.bisect_left(subset, column)
    if place < len(subset) and subset[place] == column:
        return subset[:place] + subset[place + 1 :]
    return (*subset[:place], column, *subset[place:])


class Evaluator(Command):
    """Judges attributes by what they say about the class."""

    handles: ClassVar[Handles] = Handles.TABULAR | Handles.ANY_CLASS
    scores_subsets: ClassVar[bool] = False
    general_options = SelectionRun

    skip_checks: SkipChecks = False

    @classmethod
    def main(cls, words: list[str]) -> None:
        options = OptionList(words)
        run = SelectionRun(**take_values(SelectionRun, options))
        sys.stdout.write(run.output(cls.from_options(options.remaining())))

    def describe(self, header: Header) -> str:
        """The evaluator's lines in the report, each indented by a tab."""
        raise NotImplementedError(f"{type(self).__name__} must define describe(header).")

    def capabilities(self) -> Handles:
        """`handles`, unless it depends on options or on a classifier."""
        return self.handles | WAIVABLE if self.skip_checks else self.handles

    def check(self, data: Dataset) -> None:
        """Refuse data that the evaluator cannot handle."""
        name, handles = type(self).__name__, self.capabilities()
        check_features(name, handles, data.header)
        check_class(name, handles, data.header)
        check_rows(name, handles, data)
        if len(data.labelled()) == 0:
            raise CapabilityError(f"{name} needs rows with a known class, and there are none.")


class AttributeEvaluator(Evaluator):
    """Scores each attribute by itself. Its search is Ranker."""

    def merits(self, data: Dataset) -> Floats:
        """One merit per column, the higher the better. That of the class is never used."""
        raise NotImplementedError(f"{type(self).__name__} must define merits(data).")


class Scorer:
    """The merits of subsets on one data set."""

    unit = 1.0
    """What tolerances are multiplied by, if merits are errors of a class with very small values."""

    def merit(self, subset: Subset) -> float:
        raise NotImplementedError(f"{type(self).__name__} must define merit(subset).")

    def neighbour_merits(self, subset: Subset, columns: Sequence[int]) -> list[float]:
        """The merit of the subset with each column in turn added to it, or removed from it."""
        return parallel_map(lambda column: self.merit(toggled(subset, column)), columns)

    def completed(self, subset: Subset) -> Subset:
        """What to select, given what the search found."""
        return subset


class SubsetEvaluator(Evaluator):
    """Scores sets of attributes. Its searches are BestFirst and GreedyStepwise."""

    scores_subsets = True

    def scorer(self, data: Dataset) -> Scorer:
        raise NotImplementedError(f"{type(self).__name__} must define scorer(data).")
