"""Training rows laid out for a distance: compiled for a p-norm, in NumPy for any other."""

import numpy as np

from wekalike.plugin import DataError, Dataset, DistanceFunction, Floats, Ints, SparseCells
from wekalike.plugin.kinds import NeighbourIndex, Neighbours
from wekalike_plugins.common.features import bounded
from wekalike_plugins.common.inputs.columns import WHOLE_CELL, input_columns
from wekalike_plugins.common.neighbours._kd_tree import kd_tree
from wekalike_plugins.common.neighbours._scan import TILE_ROWS, Scanner
from wekalike_plugins.common.neighbours.lp_distance import LpDistance
from wekalike_plugins.common.pairwise import checked_matrix
from wekalike_plugins.common.statistics import column_ranges

_LEAST_DENSITY_FOR_TILES = 0.02
_FEWEST_ROWS_FOR_TREE = 1024


def build_index(
    distance: DistanceFunction, training: Dataset, *, skip_identical: bool = False
) -> NeighbourIndex:
    """With `skip_identical`, no row at a distance of 0 is a neighbour."""
    if isinstance(distance, LpDistance) and type(distance).matrix is LpDistance.matrix:
        return LpIndex(distance, training, skip_identical)
    return _MatrixIndex(distance, training, skip_identical)


class LpIndex:
    def __init__(self, distance: LpDistance, training: Dataset, skip_identical: bool) -> None:
        self._power = distance.power
        self._columns = columns = np.array(distance.compared_columns(training.header), np.intp)
        self._is_sparse = _is_mostly_zeros(training)
        attributes = training.header.attributes
        nominal = np.array([attributes[column].is_nominal for column in columns], dtype=bool)
        lows, highs = column_ranges(training)
        # A column without any value gets the two infinities, crossed.
        ranges = np.array([np.fmin(lows[columns], np.inf), np.fmax(highs[columns], -np.inf)])
        self._scanner = Scanner(
            len(training),
            nominal.view(np.uint8),
            ranges,
            scales=not distance.unscaled,
            power=self._power,
            skip_identical=skip_identical,
        )
        cells = self._cells(training)
        if isinstance(cells, SparseCells):
            self._scanner.hold_sparse(cells)
        else:
            self._hold_dense(cells, np.where(nominal | distance.unscaled, [[0], [1]], ranges))

    def nearest(self, queries: Dataset, count: int, left_out: Ints | None = None) -> Neighbours:
        starts, rows, sums = self.nearest_sums(queries, count, left_out)
        return Neighbours(starts, rows, self.rooted(sums))

    def nearest_sums(
        self, queries: Dataset, count: int, left_out: Ints | None = None
    ) -> Neighbours:
        """`nearest`, before the root is taken, which can make unequal sums equal."""
        return Neighbours(*self._scanner.nearest(self._cells(queries), count, left_out))

    def rooted(self, sums: Floats) -> Floats:
        if self._power == 2:
            return np.sqrt(sums)
        return sums if self._power in (1, np.inf) else sums ** (1 / self._power)

    def _cells(self, data: Dataset) -> Floats | SparseCells:
        if self._is_sparse:
            return data.sparse_cells().select(self._columns)
        return data.values.take(self._columns, axis=1)

    def _hold_dense(self, cells: Floats, ranges: Floats) -> None:
        count, width = cells.shape
        lows, highs = ranges
        with np.errstate(all="ignore"):
            scaled = (cells - lows) / np.where(highs == lows, 1, highs - lows)
        order, boxes = np.arange(count), None
        # With fewer rows than a box has corners, a tree rules out too few of them to pay.
        if width and count >= max(_FEWEST_ROWS_FOR_TREE, 2**width):
            order, boxes = kd_tree(scaled, TILE_ROWS)
        order = order.take(np.arange(-(-count // TILE_ROWS) * TILE_ROWS), mode="clip")
        self._scanner.hold_dense(order, cells, scaled, boxes)


def _is_mostly_zeros(data: Dataset) -> bool:
    stored = data.table.cells
    if not isinstance(stored, SparseCells):
        return False
    return len(stored.values) < _LEAST_DENSITY_FOR_TILES * stored.shape[0] * stored.width


class _MatrixIndex:
    """Prepares the rows as `DistanceFunction.matrix` promises, and picks from its values."""

    def __init__(self, distance: DistanceFunction, training: Dataset, skip_identical: bool) -> None:
        self._distance, self._skip_identical = distance, skip_identical
        inputs = input_columns(training.header, True)
        is_compared = np.isin(inputs.attributes, distance.compared_columns(training.header))
        self._columns, self._labels = inputs.attributes[is_compared], inputs.labels[is_compared]
        cells = self._indicated(training)
        is_known = ~np.isnan(cells)
        self._means = cells.sum(axis=0, where=is_known) / np.maximum(is_known.sum(axis=0), 1)
        self._lows, self._spans = np.zeros(len(self._means)), np.ones(len(self._means))
        if not distance.unscaled:
            lows, highs = np.fmin.reduce(cells), np.fmax.reduce(cells)
            self._lows, self._spans = np.nan_to_num(lows), np.where(highs > lows, highs - lows, 1)
        self._rows = self._prepared(cells)

    def nearest(self, queries: Dataset, count: int, left_out: Ints | None = None) -> Neighbours:
        distances = np.zeros((len(queries), len(self._rows)))
        if len(self._columns):
            rows = self._prepared(self._indicated(queries))
            distances = checked_matrix(self._distance, rows, self._rows)
        if (distances < 0).any():
            raise DataError(f"{type(self._distance).__name__}.matrix returned a distance below 0.")
        if left_out is not None:
            distances[np.arange(len(queries)), left_out] = np.inf
        if self._skip_identical:
            distances[distances == 0] = np.inf
        last = min(count, len(self._rows)) - 1
        bounds = np.partition(distances, last, axis=1)[:, last, None]
        owners, found = np.nonzero((distances <= bounds) & (distances < np.inf))
        order = np.lexsort((distances[owners, found], owners))
        starts = np.searchsorted(owners, np.arange(len(queries) + 1))
        return Neighbours(starts, found[order], distances[owners, found][order])

    def _indicated(self, data: Dataset) -> Floats:
        cells = bounded(data.values.take(self._columns, axis=1))
        is_kept = (self._labels == WHOLE_CELL) | np.isnan(cells)
        return np.where(is_kept, cells, cells == self._labels)

    def _prepared(self, cells: Floats) -> Floats:
        return (np.where(np.isnan(cells), self._means, cells) - self._lows) / self._spans
