"""The reports of attribute selection, in WEKA's layouts."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Header
from wekalike.errors import OptionError
from wekalike.java.arithmetic import row_totals, weka_order
from wekalike.java.numbers import num

if TYPE_CHECKING:
    from wekalike.selection.searches import Selection


def results_text(selection: "Selection") -> str:
    header, columns = selection.header, selection.columns
    parts = [
        "\n\n=== Attribute Selection on all input data ===\n\n",
        f"Search Method:\n{selection.search_text}\n",
        f"{_evaluator_title(selection)}:\n{selection.evaluator_text}\n",
    ]
    if selection.ranking is not None:
        parts.append(_ranking_text(selection.ranking[: len(columns)], header))
    parts.append("Selected attributes: ")
    if columns:
        parts.append(f"{','.join(str(column + 1) for column in columns)} : {len(columns)}\n")
    if selection.ranking is None:
        parts += (f"{'':21}{name}\n" for name in selection.names)
    return "".join(parts)


def cross_validation_text(selections: Sequence["Selection"], seed: int) -> str:
    header = selections[0].header
    if selections[0].transformation:
        raise OptionError(
            f"-x compares the folds' attributes, and {type(selections[0].evaluator).__name__} "
            "makes other attributes in each fold. Leave out -x."
        )
    stratified = "(stratified), " if header.class_index is not None and header.classes else ""
    title = f"Attribute selection {len(selections)} fold cross-validation {stratified}seed: {seed}"
    table = _subset_table if selections[0].ranking is None else _ranking_table
    return f"\n\n=== {title} ===\n\n{table(selections, header)}"


def _evaluator_title(selection: "Selection") -> str:
    header, evaluator = selection.header, selection.evaluator
    title = "Attribute Subset Evaluator" if evaluator.scores_subsets else "Attribute Evaluator"
    if not evaluator.supervised:
        return f"{title} (unsupervised)"
    target = header.class_attribute
    kind = "nominal" if target.is_nominal else "numeric"
    return f"{title} (supervised, Class ({kind}): {header.class_position + 1} {target.name})"


def _ranking_text(ranking: Sequence[tuple[int, float]], header: Header) -> str:
    merits = [merit for _, merit in ranking if math.isfinite(merit)]
    # Enough decimals for three digits of the smallest fraction, be that mere rounding noise.
    fractions = filter(None, (abs(merit) % 1 for merit in merits))
    decimals = max((int(abs(_log10(fraction)) + 3) for fraction in fractions), default=0)
    width = decimals + max(map(_whole_width, merits), default=0) + 1
    lines = (
        f"{num(merit, decimals, width=width)}{_numbered_name(column, header, 1)}\n"
        for column, merit in ranking
    )
    return f"Ranked attributes:\n{''.join(lines)}\n"


def _whole_width(merit: float) -> int:
    if abs(merit) < 1:
        return 2
    return int(_log10(merit)) + 1 if merit > 0 else 0


def _subset_table(selections: Sequence["Selection"], header: Header) -> str:
    counts = np.zeros(len(header.attributes))
    for selection in selections:
        counts[list(selection.columns)] += 1
    lines = (
        f"{num(counts[column], 0, width=12)}"
        f"({num(counts[column] / len(selections) * 100, 0, width=3)} %)  "
        f"{_numbered_name(column, header)}\n"
        for column in header.feature_indices
    )
    return "number of folds (%)  attribute\n" + "".join(lines)


def _ranking_table(selections: Sequence["Selection"], header: Header) -> str:
    merits, ranks = np.zeros((2, len(header.attributes), len(selections)))
    for fold, selection in enumerate(selections):
        for rank, (column, merit) in enumerate(selection.ranking or (), 1):
            merits[column, fold], ranks[column, fold] = merit, rank
    mean_merits, merit_spreads = _means_and_spreads(merits)
    mean_ranks, rank_spreads = _means_and_spreads(ranks)
    lines = (
        f"{num(mean_merits[column], 3, width=6)} +-{num(merit_spreads[column], 3, width=6)}   "
        f"{num(mean_ranks[column], 1, width=_number_width(header) + 2)} +-"
        f"{num(rank_spreads[column], 2, width=5)}  {_numbered_name(column, header)}\n"
        for column in weka_order(mean_ranks).tolist()
        if mean_ranks[column] > 0
    )
    return "average merit      average rank  attribute\n" + "".join(lines)


def _means_and_spreads(table: Floats) -> tuple[Floats, Floats]:
    folds = table.shape[1]
    with np.errstate(all="ignore"):
        means = row_totals(table) / folds
        variances = (row_totals(table * table) - means * means * folds) / folds
        return means, np.sqrt(np.maximum(variances, 0))


def _numbered_name(column: int, header: Header, padding: int = 0) -> str:
    return f"{column + 1:>{_number_width(header) + padding}} {header.names[column]}"


def _number_width(header: Header) -> int:
    return int(math.log(len(header.attributes)) + 1)


def _log10(value: float) -> float:
    return math.log(value) / math.log(10)
