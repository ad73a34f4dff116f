"""Finding neighbours by looking at every training row."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import numpy as np

from wekalike.plugin import (
    Dataset,
    Floats,
    Ints,
    Option,
    OptionError,
    Scheme,
    SparseCells,
    parallel_map,
)
from wekalike_plugins.common.statistics import column_ranges
from wekalike_plugins.core._distance import DistanceFunction
from wekalike_plugins.core.euclidean_distance import EuclideanDistance
from wekalike_plugins.core.neighboursearch._scan import TILE_ROWS, nearest

_MOST_QUERIES_PER_TASK = 256
_MOST_PAIRS_PER_TASK = 2**24  # All training rows can tie, and then each is a neighbour.
_LEAST_DENSITY_FOR_TILES = 0.02


class Neighbours(NamedTuple):
    """Those of consecutive queries: query q has the entries from `starts[q]` on, nearest first."""

    first_query: int
    starts: Ints
    rows: Ints
    distances: Floats


class LinearNNSearch(Scheme):
    """Compares a row with every training row.

    Numbers are scaled by the range of the training rows, widened to take in the row itself.
    """

    distance: Annotated[DistanceFunction, Option("-A", "The distance function.")] = (
        EuclideanDistance()
    )
    measure_performance: Annotated[bool, Option("-P", "Not built: count the search's steps.")] = (
        False
    )
    skip_identical: Annotated[
        bool, Option("-S", "Take no row at a distance of 0 for a neighbour.")
    ] = False

    def __post_init__(self) -> None:
        if self.measure_performance:
            raise OptionError("LinearNNSearch -P (performance statistics) is not built. Omit it.")

    def search(
        self,
        training: Dataset,
        queries: Dataset | None,
        count: int,
        use: Callable[[Neighbours], Floats],
    ) -> Floats:
        """Find `count` neighbours per query, with ties for the last place; stack what `use` gives.

        With no `queries`, each training row is one and is left out of its own neighbours.
        """
        columns = np.array(self.distance.compared_columns(training.header), dtype=np.intp)
        attributes = training.header.attributes
        nominal = np.array([attributes[column].is_nominal for column in columns], dtype=np.uint8)
        sparse = _is_mostly_zeros(training)
        cells = _compared_cells(training, columns, sparse)
        searched = cells if isinstance(cells, SparseCells) else _tiled(cells)
        ranges = _ranges(training, columns)
        asked = training if queries is None else queries
        size = int(np.clip(_MOST_PAIRS_PER_TASK // len(training), 1, _MOST_QUERIES_PER_TASK))

        def run(first: int) -> Floats:
            starts, rows, sums = nearest(
                searched,
                len(training),
                _compared_cells(asked.take(slice(first, first + size)), columns, sparse),
                nominal,
                ranges,
                scales=not self.distance.unscaled,
                squares=self.distance.squares,
                wanted=count,
                skip_identical=self.skip_identical,
                first_own_row=first if queries is None else -1,
            )
            distances = np.sqrt(sums) if self.distance.squares else sums
            return use(Neighbours(first, starts, rows, distances))

        return np.concatenate(parallel_map(run, range(0, len(asked), size)))


def _is_mostly_zeros(data: Dataset) -> bool:
    stored = data.table.cells
    if not isinstance(stored, SparseCells):
        return False
    return len(stored.values) < _LEAST_DENSITY_FOR_TILES * stored.shape[0] * stored.width


def _compared_cells(data: Dataset, columns: Ints, sparse: bool) -> Floats | SparseCells:
    return data.sparse_cells().select(columns) if sparse else data.values.take(columns, axis=1)


def _tiled(cells: Floats) -> Floats:
    count, width = cells.shape
    tiles = -(-count // TILE_ROWS)
    filled = cells.take(np.arange(tiles * TILE_ROWS), axis=0, mode="clip")
    return np.ascontiguousarray(filled.reshape(tiles, TILE_ROWS, width).transpose(0, 2, 1))


def _ranges(data: Dataset, columns: Ints) -> Floats:
    """Each column's lowest value and then its highest; without any, the two infinities crossed."""
    lows, highs = column_ranges(data)
    return np.array([np.fmin(lows[columns], np.inf), np.fmax(highs[columns], -np.inf)])
