"""The options and report lines that the searches share."""

from collections.abc import Sequence
from typing import Annotated

from wekalike.plugin import Header, Option
from wekalike.plugin.java import nonzero_num
from wekalike.plugin.options import range_indices, text_codec, tidy_range

NO_THRESHOLD = -1.7976931348623157e308

START_LIST = text_codec("RANGE", lambda text: tidy_range(text) + "," * text.endswith(","))
"""A range that keeps a final comma, as `start_list` can leave one."""

StartSet = Annotated[
    str, Option("-P", "The attributes to start from, as in 1,3-5.", codec=START_LIST)
]
Threshold = Annotated[float, Option("-T", "Without -N, select the ranked merits above this.")]
Count = Annotated[int, Option("-N", "How many ranked attributes to select; -1 goes by -T.")]


def listed_columns(columns: str, header: Header) -> list[int]:
    return range_indices(columns, header.names)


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
