"""The top of a hierarchy of rows."""

import math
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from wekalike.clustering.model import Dendrogram
from wekalike.clustering.scatter_plot import cluster_colour
from wekalike.data import Dataset, Kind
from wekalike.data.text import plain_text
from wekalike.plots import GREY, Plot, Size, label_width, place_axes
from wekalike.terminal import printable, shortened

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_LEAVES = 40
_LONGEST_NAME = 24
_INCHES_PER_LEAF = 0.16


class _Node(NamedTuple):
    children: tuple[int, ...]
    height: float
    size: int
    cluster: int | None  # None if its rows are in several


def dendrogram_plot(dendrogram: Dendrogram, rows: Dataset | None) -> Plot | None:
    """The training `rows`, if they are at hand, give the leaves their names."""
    count = len(dendrogram.clusters)
    if count < 2:
        return None
    nodes = [_Node((), 0, 1, cluster) for cluster in dendrogram.clusters.tolist()]
    for left, right, height, size in dendrogram.linkage.tolist():
        one, other = nodes[int(left)].cluster, nodes[int(right)].cluster
        nodes.append(
            _Node((int(left), int(right)), height, int(size), one if one == other else None)
        )
    first_drawn = max(count, len(nodes) - _MOST_LEAVES + 1)
    leaves, waiting = {}, [len(nodes) - 1]
    while waiting:
        if (number := waiting.pop()) >= first_drawn:
            waiting += reversed(nodes[number].children)
            continue
        node = nodes[number]
        name = f"{node.size:,} rows" if node.children else _row_name(rows, count, number)
        leaves[number] = name if node.cluster is None else f"{name} in cluster {node.cluster}"
    margin = label_width(leaves.values())
    size = Size(margin + 2.8, 0.8 + _INCHES_PER_LEAF * max(len(leaves), 8))
    title = "The dendrogram" if first_drawn == count else f"The last {len(leaves) - 1} merges"
    draw = partial(_draw, nodes=nodes, first_drawn=first_drawn, leaves=leaves, margin=margin)
    return Plot(f"{title}, coloured by cluster", size, draw)


def _row_name(rows: Dataset | None, count: int, row: int) -> str:
    if rows is not None and len(rows) == count:
        attributes = enumerate(rows.header.attributes)
        strings = [at for at, each in attributes if each.kind is Kind.STRING]
        for column in [*rows.header.with_role("id"), *strings]:
            if not math.isnan(cell := rows.row(row)[column]):
                return shortened(printable(plain_text(rows, column, cell, None)), _LONGEST_NAME)
    return f"row {row + 1}"


def _draw(
    figure: "Figure", nodes: list[_Node], first_drawn: int, leaves: dict[int, str], margin: float
) -> None:
    axes = place_axes(figure, left=margin, bottom=0.55, right=0.2, top=0.2)
    places = {number: (0.0, float(place)) for place, number in enumerate(leaves)}

    def line(cluster: int | None, across: list[float], up: list[float]) -> None:
        axes.plot(across, up, color=GREY if cluster is None else cluster_colour(cluster))

    for number, node in enumerate(nodes[first_drawn:], first_drawn):
        middle = sum(places[child][1] for child in node.children) / 2
        for child in node.children:
            start, level = places[child]
            line(nodes[child].cluster, [start, node.height], [level, level])
            line(node.cluster, [node.height, node.height], [level, middle])
        places[number] = node.height, middle
    axes.set_yticks(range(len(leaves)), list(leaves.values()))
    axes.set(xlabel="Link at which two clusters merge", ylim=(len(leaves) - 0.4, -0.6))
    axes.set_xlim(left=min(height for height, _ in places.values()))
    axes.tick_params(left=False)
    axes.spines["left"].set_visible(False)
