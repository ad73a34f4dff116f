"""What a search is, and what it finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from wekalike.data import Dataset, Header
from wekalike.data.dataset import require_dataset
from wekalike.errors import OptionError
from wekalike.learners.filter import FittedFilter
from wekalike.scheme.base import Scheme
from wekalike.selection.evaluators import Evaluator
from wekalike.selection.report import results_text


class SearchResult(NamedTuple):
    """What `Search.search` returns. Only `columns` must be given."""

    columns: Sequence[int]
    """The positions of the selected attributes: the top of a ranking, or a subset, rising."""
    ranking: Sequence[tuple[int, float]] | None = None
    """Every attribute that was ranked, best first, with its merit."""
    text: str = ""
    """The search's lines in the report, each indented by a tab."""
    search: "Search | None" = None
    """The options as WEKA shows them afterwards, for a search that overwrites its own."""


@dataclass(frozen=True, repr=False)
class Selection:
    """The attributes that were selected on one data set. `str` gives WEKA's report."""

    evaluator: Evaluator
    search: "Search"
    """With its options as WEKA shows them afterwards."""
    header: Header
    """What the positions count in."""
    columns: Sequence[int]
    ranking: Sequence[tuple[int, float]] | None
    transformation: FittedFilter | None
    """What makes the attributes of `header`, if they are not the data's own."""
    evaluator_text: str
    search_text: str

    def __repr__(self) -> str:
        return f"<Selection of {len(self.columns)} of {len(self.header.features)} attributes>"

    def __str__(self) -> str:
        return results_text(self)

    @property
    def names(self) -> list[str]:
        """The names of the selected attributes."""
        return [self.header.names[column] for column in self.columns]

    @property
    def merits(self) -> dict[str, float]:
        """The merit of each ranked attribute by its name, best first."""
        return {self.header.names[column]: merit for column, merit in self.ranking or ()}


class Search(Scheme):
    """Chooses attributes by the merits that an evaluator gives. Subclasses write `search`."""

    takes_subsets: ClassVar[bool] = True
    """Whether it works with a `SubsetEvaluator`, or else with an `AttributeEvaluator`."""

    def search(self, scores: Any, header: Header) -> SearchResult:
        """Choose among `header.feature_indices`. Callers use `select`.

        `scores` is a `SubsetScorer` or, without `takes_subsets`, an array of their merits.
        """
        raise NotImplementedError(f"{type(self).__name__} must define search(scores, header).")

    def select(self, evaluator: Evaluator, data: Dataset, *, has_class: bool = True) -> Selection:
        """Choose among the attributes. Without a chosen class, the last attribute is it.

        An unsupervised evaluator can be given data that has none, with `has_class=False`.
        """
        self.check_pairing(evaluator, has_class=has_class)
        data = require_dataset(data).with_default_class() if has_class else data.with_class(None)
        assessment = evaluator.assess(evaluator.admit(data))
        found = self.search(assessment.scores, assessment.header)
        return Selection(
            evaluator=evaluator,
            search=found.search or self,
            header=assessment.header,
            columns=tuple(map(int, found.columns)),
            ranking=found.ranking,
            transformation=assessment.transformation,
            evaluator_text=assessment.text,
            search_text=found.text or f"\t{type(self).__name__}\n",
        )

    def check_pairing(self, evaluator: Evaluator, *, has_class: bool = True) -> None:
        """Refuse an evaluator whose scores this search cannot use, or that lacks its class."""
        name = type(evaluator).__name__
        if evaluator.supervised and not has_class:
            raise OptionError(f"{name} needs a class. Choose one, as with -c last.")
        if evaluator.scores_subsets != self.takes_subsets:
            scored = "sets of attributes" if evaluator.scores_subsets else "single attributes"
            fitting = "BestFirst or GreedyStepwise" if evaluator.scores_subsets else "Ranker"
            raise OptionError(
                f"{name} scores {scored}, which {type(self).__name__} cannot use. "
                f"Choose {fitting} as the search."
            )
