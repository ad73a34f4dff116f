"""Farthest-first traversal."""

from dataclasses import replace
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Ints, Option, Random, Seed
from wekalike.plugin.clustering import Clusterer, ClusterModel
from wekalike.plugin.java import EPSILON, java_text
from wekalike_plugins.clusterers._columns import check_shape, filled, learn_fills, training_cells
from wekalike_plugins.clusterers._space import Space
from wekalike_plugins.core.euclidean_distance import EuclideanDistance

_ROUNDING = 1e-12  # What filling in a mean can leave of a constant column's range, by its size.


class FarthestRows(ClusterModel):
    space: Space
    fills: Floats
    rows: Ints
    cells: Floats

    @property
    def cluster_count(self) -> int:
        return len(self.rows)

    def assign(self, data: Dataset) -> Ints:
        return self.space.nearest(data, self.fills, self.cells, len(self.fills))

    def centres(self, header: Header) -> Dataset:
        return Dataset(header, self.cells)

    def describe(self, header: Header) -> str:
        text = "\nFarthestFirst\n==============\n\nCluster centroids:\n"
        for number, centre in enumerate(self.cells.tolist()):
            text += f"\nCluster {number}\n\t" + "".join(
                f" {attribute.labels[int(value)] if attribute.labels else java_text(value)}"
                for attribute, value in zip(header.attributes, centre, strict=True)
            )
        return text + "\n\n"

    def validate(self, header: Header) -> None:
        self.space.validate(header)
        check_shape((len(header.attributes),), self.fills)
        check_shape((max(len(self.rows), 1), len(header.attributes)), self.cells)
        has_labels = [bool(attribute.labels) for attribute in header.attributes]
        if np.isnan(self.centres(header).values[:, has_labels]).any():
            raise ValueError("a centre lacks a label")


class FarthestFirst(Clusterer):
    """Takes a random row as the first centre, and then always the row farthest from all centres.

    It needs one pass per cluster. The centres are extreme rows, so it suits finding outliers and
    starting other methods.

    Learnt figures
    --------------
    `fitted.centres()` has a row per cluster, and `fitted.model.rows` their row numbers.

    References
    ----------
    D. Hochbaum and D. Shmoys (1985). A best possible heuristic for the k-center problem.
    Mathematics of Operations Research 10.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.clusterers import FarthestFirst
    >>> FarthestFirst().fit(wekalike.load_dataset("iris")).centres().tolist()
    [[7.7, 3.0, 6.1, 2.3], [4.3, 3.0, 1.1, 0.1]]
    """

    clusters: Annotated[int, Option("-N", "Number of clusters.", min=1)] = 2
    seed: Seed = 1

    def train(self, data: Dataset) -> FarthestRows:
        cells, fills = training_cells(data), learn_fills(data)
        cells = filled(cells, fills)
        space = Space.of(EuclideanDistance(), data.header, cells)
        is_constant = space.highs - space.lows < np.minimum(EPSILON, _ROUNDING * abs(space.lows))
        space = replace(space, highs=np.where(is_constant, space.lows, space.highs))
        points, least = space.points(cells), np.full(len(cells), np.inf)
        rows = [Random(self.seed).next_below(len(cells))]
        while len(rows) < min(self.clusters, len(cells)):
            least = np.minimum(least, np.sqrt(points.nearest(cells[rows[-1:]])[1] / len(fills)))
            least[rows[-1]] = -1
            rows.append(int(least.argmax()))
        return FarthestRows(space=space, fills=fills, rows=np.array(rows), cells=cells[rows])

    def as_trained(self, model: FarthestRows) -> Self:
        return self.replace(clusters=model.cluster_count)
