"""Evaluators of single attributes, and of subsets."""

import bisect
import functools
from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, TypeAlias

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset, Header
from wekalike.data.dataset import require_dataset
from wekalike.learners.capabilities import Handles
from wekalike.learners.empty_columns import empty_strings_as_numbers
from wekalike.learners.filter import FittedFilter
from wekalike.learners.learner import Learner
from wekalike.parallel import parallel_map

Subset: TypeAlias = tuple[int, ...]
"""A tuple of attribute positions, in rising order."""


def toggled(subset: Subset, column: int) -> Subset:
    """The subset without the column if it has it, and otherwise with it."""
    place = bisect.bisect_left(subset, column)
    if place < len(subset) and subset[place] == column:
        return subset[:place] + subset[place + 1 :]
    return (*subset[:place], column, *subset[place:])


class SubsetScorer:
    """The merits of subsets on one data set."""

    unit = 1.0
    """What tolerances are multiplied by, if merits are errors of a class with very small values."""

    def merit(self, subset: Subset) -> float:
        """The higher the better. The subset may be empty."""
        raise NotImplementedError(f"{type(self).__name__} must define merit(subset).")

    def neighbour_merits(self, subset: Subset, columns: Sequence[int]) -> list[float]:
        """The merit of the subset with each column in turn added to it, or removed from it."""
        return parallel_map(lambda column: self.merit(toggled(subset, column)), columns)

    def completed(self, subset: Subset) -> Subset:
        """What to select, given what the search found."""
        return subset


class FunctionScorer(SubsetScorer):
    """A `SubsetScorer` that calls a function, once for each subset."""

    def __init__(self, merit: Callable[[Subset], float]) -> None:
        self._merit = functools.cache(merit)

    def merit(self, subset: Subset) -> float:
        return float(self._merit(subset))


class Assessment(NamedTuple):
    """An evaluator's scores for one data set, with its lines for the report."""

    header: Header
    """The attributes that are scored."""
    scores: Floats | SubsetScorer
    text: str
    """The evaluator's lines in the report."""
    transformation: FittedFilter | None = None
    """What makes the scored attributes, if they are not the data's own."""


class Evaluator(Learner):
    """Scores attributes for a search. Plugins derive from one of its two subclasses."""

    handles: ClassVar[Handles] = Handles.TABULAR | Handles.ANY_CLASS
    scores_subsets: ClassVar[bool] = False

    def assess(self, data: Dataset) -> Assessment:
        """Score data that `admit` has returned. Callers use a search's `select`."""
        raise NotImplementedError(f"{type(self).__name__} must define assess(data).")

    def describe(self, header: Header) -> str:
        """The evaluator's lines in the report, each indented by a tab."""
        return f"\t{type(self).__name__}\n"

    def admit(self, data: Dataset) -> Dataset:
        """Empty columns keep their places, since a selection is a list of positions."""
        return super().admit(empty_strings_as_numbers(require_dataset(data)))


class AttributeEvaluator(Evaluator):
    """Scores each attribute by itself, for Ranker. Subclasses write `merits`."""

    def merits(self, data: Dataset) -> Floats:
        """One merit for each attribute but the class, as in `data.x`. The higher the better."""
        raise NotImplementedError(f"{type(self).__name__} must define merits(data).")

    def assess(self, data: Dataset) -> Assessment:
        merits, count = np.asarray(self.merits(data), dtype=np.float64), len(data.header.features)
        if merits.shape != (count,):
            raise ValueError(
                f"{type(self).__name__}.merits must give one number for each of the {count} "
                f"attributes besides the class, and gives the shape {merits.shape}."
            )
        return Assessment(data.header, merits, self.describe(data.header))


class SubsetEvaluator(Evaluator):
    """Scores sets of attributes, for searches such as BestFirst. Subclasses write `merit`."""

    scores_subsets = True

    def merit(self, data: Dataset, subset: Subset) -> float:
        """The merit of the attributes at these positions, which may be none."""
        raise NotImplementedError(f"{type(self).__name__} must define merit(data, subset).")

    def scorer(self, data: Dataset) -> SubsetScorer:
        """Override this in place of `merit` to share work among the subsets."""
        return FunctionScorer(functools.partial(self.merit, data))

    def assess(self, data: Dataset) -> Assessment:
        return Assessment(data.header, self.scorer(data), self.describe(data.header))
