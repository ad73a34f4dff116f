"""The drawings of a comparison. Sizes are in inches."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from wekalike.experiment.comparison.table import DataSetScores
from wekalike.experiment.comparison.wording import absence, metric_title
from wekalike.plots import BLUE, GREY, INK, ORANGE, Size, label_width, place_axes
from wekalike.terminal import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLOURS = {1: BLUE, -1: ORANGE, 0: GREY, None: GREY}
_ROW_HEIGHT = 0.26
_GAP = "\N{NO-BREAK SPACE}"  # A browser drops ordinary spaces at the ends of a text.


def folds_size(titles: Sequence[str]) -> Size:
    return Size(label_width(titles) + 3.1, 0.6 + _ROW_HEIGHT * len(titles))


def draw_folds(figure: "Figure", line: DataSetScores, titles: Sequence[str]) -> None:
    """A box for each scheme. Each kind of mark is one artist, since artists are slow to make."""
    axes = place_axes(figure, left=label_width(titles), bottom=0.5, right=0.2, top=0.05)
    scores = [entry.values[np.isfinite(entry.values)] for entry in line.entries]
    shown = np.flatnonzero([len(values) for values in scores])
    for place in set(range(len(scores))).difference(shown.tolist()):
        word = absence(line.entries[place]) or "no values"
        axes.text(0.02, place, word, transform=axes.get_yaxis_transform(), va="center")
    if len(shown):
        quartiles = [np.percentile(scores[place], [0, 25, 50, 75, 100]) for place in shown]
        least, lower, median, upper, most = np.transpose(quartiles)
        colours = [_COLOURS[line.entries[place].verdict] for place in shown]
        axes.hlines(shown, least, most, colors=INK, linewidth=0.8)
        axes.hlines(shown, lower, upper, colors=colours, linewidth=11)
        axes.vlines(median, shown - 0.3, shown + 0.3, colors=INK, linewidth=1.2)
        means = [scores[place].mean() for place in shown]
        axes.scatter(means, shown, 20, colours, marker="D", edgecolors=INK, zorder=3)
    axes.set_yticks(range(len(titles)), map(printable, titles))
    axes.set_ylim(len(titles) - 0.5, -0.5)
    axes.locator_params(axis="x", nbins=5)
    axes.set_xlabel(printable(metric_title(line)))


def ranks_size(schemes: int) -> Size:
    return Size(9, 1.1 + _ROW_HEIGHT * math.ceil(schemes / 2) + 0.05 * schemes)


def draw_ranks(
    figure: "Figure", ranks: Sequence[tuple[float, str]], difference: float, groups: Sequence[range]
) -> None:
    """Demšar's diagram. `ranks` holds each scheme's mean rank and name, the best first."""
    count, on_left = len(ranks), math.ceil(len(ranks) / 2)
    first_row = 0.8 + 0.3 * len(groups)
    axes = place_axes(figure, left=2.5, bottom=0.05, right=2.5, top=0.7)
    axes.set(xlim=(1, count), ylim=(first_row + on_left - 0.5, 0), yticks=[])
    axes.set_xticks(range(1, count + 1, math.ceil(count / 15)))
    axes.xaxis.tick_top()
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.spines["top"].set_visible(True)
    stroke: dict[str, Any] = {"color": INK, "clip_on": False}
    for place, (rank, name) in enumerate(ranks):
        side, row = (-1, place) if place < on_left else (1, count - 1 - place)
        edge, depth = (1 if side < 0 else count) + side * (count - 1) / 40, first_row + row
        axes.plot([rank, rank, edge], [0, depth, depth], linewidth=0.8, **stroke)
        label, anchor = (
            f"{_GAP}{printable(name)} ({rank:.2f}){_GAP}",
            "right" if side < 0 else "left",
        )
        axes.text(edge, depth, label, ha=anchor, va="center")
    for level, group in enumerate(groups):
        ends = [ranks[group[0]][0], ranks[group[-1]][0]]
        axes.plot(
            ends, [0.4 + 0.3 * level] * 2, marker="s", markersize=2.5, linewidth=3.5, **stroke
        )
    _draw_ruler(axes, min(difference, count - 1), difference)


def _draw_ruler(axes: Any, length: float, difference: float) -> None:
    """The critical difference, above the axis, as far as the axis reaches."""
    from matplotlib.transforms import offset_copy

    above = offset_copy(axes.transData, axes.figure, y=0.38)
    axes.plot([1, 1 + length], [0, 0], "|-", color=BLUE, transform=above, clip_on=False)
    label = f"critical difference {difference:.2f}" + ", longer than the axis" * (
        length < difference
    )
    axes.text(1, 0, label, color=BLUE, transform=offset_copy(above, axes.figure, y=0.09))
