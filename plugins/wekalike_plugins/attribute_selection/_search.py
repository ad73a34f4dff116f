"""What a search is, and what it finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from wekalike.plugin import Dataset, Header, Option, OptionError, Scheme
from wekalike.plugin.java import nonzero_num
from wekalike.plugin.options import range_indices, text_codec, tidy_range

if TYPE_CHECKING:
    from wekalike_plugins.attribute_selection._evaluator import Evaluator

NO_THRESHOLD = -1.7976931348623157e308

START_LIST = text_codec("RANGE", lambda text: tidy_range(text) + "," * text.endswith(","))
"""A range that keeps a final comma, as `start_list` can leave one."""

StartSet = Annotated[
    str, Option("-P", "The attributes to start from, as in 1,3-5.", codec=START_LIST)
]
Threshold = Annotated[float, Option("-T", "Without -N, select the ranked merits above this.")]
Count = Annotated[int, Option("-N", "How many ranked attributes to select; -1 goes by -T.")]


@dataclass(frozen=True)
class Selection:
    search: "Search"
    """The search's options as WEKA shows them afterwards."""
    text: str
    """The search's lines in the report."""
    columns: Sequence[int]
    """The selected attributes: the top of the ranking, or a subset in rising order."""
    ranking: Sequence[tuple[int, float]] | None = None
    """Every attribute that was ranked, best first, with its merit."""


class Search(Scheme):
    """Chooses attributes by the merits that an evaluator gives."""

    takes_subsets: ClassVar[bool] = True
    """Whether it works with a `SubsetEvaluator`, or else with an `AttributeEvaluator`."""

    def search(self, evaluator: Any, data: Dataset) -> Selection:
        """Search data that has passed the checks. Callers use `select`."""
        raise NotImplementedError(f"{type(self).__name__} must define search(evaluator, data).")

    def select(self, evaluator: "Evaluator", data: Dataset) -> Selection:
        """Choose among the attributes. Without a chosen class, the last attribute is it."""
        self.check_pairing(evaluator)
        data = data.with_default_class()
        evaluator.check(data)
        return self.search(evaluator, data)

    def check_pairing(self, evaluator: "Evaluator") -> None:
        if evaluator.scores_subsets == self.takes_subsets:
            return
        scored = "sets of attributes" if evaluator.scores_subsets else "single attributes"
        fitting = "BestFirst or GreedyStepwise" if evaluator.scores_subsets else "Ranker"
        raise OptionError(
            f"{type(evaluator).__name__} scores {scored}, which {type(self).__name__} cannot use. "
            f"Choose {fitting} as the search."
        )


def listed_columns(columns: str, header: Header) -> list[int]:
    return range_indices(columns, len(header.attributes))


def start_list(listed: Sequence[int], header: Header) -> str:
    """The list as WEKA prints it, unless that loses an attribute.

    WEKA means to leave out the class, and leaves out the entry at the class's position.
    """
    entries = [f"{column + 1}," for column in listed[:-1]] + [str(end + 1) for end in listed[-1:]]
    places = [place for place in range(len(listed)) if place != header.class_index]
    features = dict.fromkeys(column for column in listed if column != header.class_index)
    if features.keys() <= {listed[place] for place in places}:
        return "".join(entries[place] for place in places)
    return ",".join(str(column + 1) for column in features)


def threshold_line(threshold: float) -> str:
    if threshold == NO_THRESHOLD:
        return ""
    return f"\tThreshold for discarding attributes: {nonzero_num(threshold, 4, width=8)}\n"


def merit_line(merit: float, unit: float) -> str:
    text = nonzero_num(abs(merit), 3, width=8, negligible=0.0005 * unit)
    return f"\tMerit of best subset found: {text}\n"
