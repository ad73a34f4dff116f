"""Clustered rows in two dimensions."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.clustering.evaluation import ClusterEvaluation
from wekalike.data import Dataset, Kind
from wekalike.plots import GREY, Plot, Size, place_axes
from wekalike.terminal import printable, shortened

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FEW_POINTS, _MOST_POINTS = 100, 2000
_MOST_COLUMNS = 500
_MOST_LABELS = 20  # of one attribute
_COLOURS = (0, 1, 2, 3, 4, 5, 6, 8, 9)  # matplotlib's, but for its grey
_MARKERS = "o^s"
_LONGEST_NAME = 50


def cluster_colour(cluster: int) -> str:
    return f"C{_COLOURS[cluster % len(_COLOURS)]}"


def scatter_plot(data: Dataset, result: ClusterEvaluation) -> Plot | None:
    """Two numeric attributes are the axes themselves; more are projected."""
    attributes = data.header.attributes
    columns = [
        at
        for at, each in enumerate(attributes)
        if not each.is_pooled and each.role not in ("id", "ignore", "text")
    ][:_MOST_COLUMNS]
    if not columns or not len(data):
        return None
    rows = np.sort(np.random.default_rng(1).permutation(len(data))[:_MOST_POINTS])
    sample = data.take(rows).select(columns)
    title, names = "The clusters", [*sample.header.names, "Row"][:2]
    if len(columns) <= 2 and sample.header.feature_kinds == {Kind.NUMERIC}:
        points = np.column_stack([sample.values, rows + 1])[:, :2]
    else:
        points, shares = _principal_components(_scaled(sample))
        title += " along the two directions in which the scaled rows vary most"
        names = [
            f"Component {at + 1} ({share:.0%} of the variance)" for at, share in enumerate(shares)
        ]
    if len(rows) < len(data):
        title += f" (a sample of {len(rows):,} rows)"
    draw = partial(_draw, points=points, clusters=result.clusters[rows], names=names)
    return Plot(title, Size(6.3, 4.8), draw)


def _scaled(data: Dataset) -> Floats:
    """Numbers run from 0 to 1, and two labels lie 1 apart, as for the distances."""
    parts = []
    for attribute, cells in zip(data.header.attributes, data.values.T, strict=True):
        known = np.isfinite(cells)
        if attribute.is_nominal:
            labels, counts = np.unique(cells[known], return_counts=True)
            part = (cells[:, None] == labels[np.argsort(-counts)[:_MOST_LABELS]]) * 0.5**0.5
        else:
            part = cells[:, None] / ((np.ptp(cells[known]) if known.any() else 0) or 1)
        if known.any():
            parts.append(np.where(known[:, None], part - part[known].mean(axis=0), 0))
    return np.hstack([*parts, np.zeros((len(data), 2))])


def _principal_components(cells: Floats) -> tuple[Floats, Floats]:
    cells = cells[:, np.argsort(-cells.var(axis=0), kind="stable")[:_MOST_COLUMNS]]
    variances, directions = np.linalg.eigh(cells.T @ cells)
    best = directions[:, :-3:-1]
    best = best * np.sign(best[abs(best).argmax(axis=0), [0, 1]])
    return cells @ best, abs(variances[:-3:-1]) / (variances.sum() or 1)


def _draw(figure: "Figure", points: Floats, clusters: Ints, names: list[str]) -> None:
    axes = place_axes(figure, left=0.8, bottom=0.55, right=1.4, top=0.2)
    numbers, counts = np.unique(clusters[clusters >= 0], return_counts=True)
    largest = np.argsort(-counts, kind="stable")[: len(_COLOURS) * len(_MARKERS)]
    shown = np.sort(numbers[largest]).tolist()
    size = 4 if len(points) > _FEW_POINTS else 7
    plot = partial(axes.plot, linestyle="", markersize=size, markeredgewidth=0, alpha=0.75)
    if (others := ~np.isin(clusters, shown)).any():
        plot(*points[others].T, marker="o", color=GREY, label="Other rows")
    has_own_colours = max(shown, default=0) < len(_COLOURS) * len(_MARKERS)
    for place, cluster in enumerate(shown):
        style = cluster if has_own_colours else place
        marker, colour = _MARKERS[style // len(_COLOURS)], cluster_colour(style)
        plot(
            *points[clusters == cluster].T, marker=marker, color=colour, label=f"Cluster {cluster}"
        )
    axes.legend(
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        markerscale=7 / size,
        labelspacing=0.2,
    )
    across, up = (shortened(printable(name), _LONGEST_NAME) for name in names)
    axes.set(xlabel=across, ylabel=up)
