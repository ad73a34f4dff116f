"""The Euclidean or Manhattan distance, under the ranges of the training rows."""

from collections.abc import Callable
from functools import cached_property
from typing import Self

import numpy as np

from wekalike.plugin import (
    Bools,
    Dataset,
    DistanceFunction,
    Floats,
    Header,
    Ints,
    OptionError,
    Record,
    parallel_map,
)
from wekalike_plugins.clusterers._columns import check_shape, filled, nominal_columns, ranges
from wekalike_plugins.clusterers._points import Points
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.neighbours.lp_distance import LpDistance


def is_compiled(distance: DistanceFunction) -> bool:
    is_plain = isinstance(distance, LpDistance) and type(distance).matrix is LpDistance.matrix
    return is_plain and getattr(distance, "power", None) in (1, 2)


def compared_columns(distance: DistanceFunction, header: Header) -> list[int]:
    columns = [
        at for at in distance.compared_columns(header) if not header.attributes[at].is_pooled
    ]
    if not columns:
        raise OptionError(f"{type(distance).__name__} has no numbers or labels to compare.")
    return columns


class Space(Record, stored_as="ClusterSpace"):
    """New rows never widen the ranges."""

    columns: Ints  # those that are compared; the next three go by these
    nominal: Bools
    lows: Floats
    highs: Floats
    is_scaled: bool
    squares: bool

    @classmethod
    def of(cls, distance: DistanceFunction, header: Header, cells: Floats) -> Self:
        columns = np.array(compared_columns(distance, header), dtype=np.intp)
        lows, highs = ranges(cells)
        return cls(
            columns=columns,
            nominal=nominal_columns(header)[columns],
            lows=lows[columns],
            highs=highs[columns],
            is_scaled=not distance.unscaled,
            squares=getattr(distance, "power", 2) == 2,
        )

    def points(self, cells: Floats) -> Points:
        return Points(cells, self.columns, self.nominal, self._scaling, self.squares)

    def distances(self, sums: Floats) -> Floats:
        return np.sqrt(sums) if self.squares else sums

    def nearest(
        self, data: Dataset, fills: Floats | None, centres: Floats, divisor: float = 0
    ) -> Ints:
        """For each row, once it is filled, the first of the nearest centres."""
        return by_batches(
            data, lambda cells: self.points(filled(cells, fills)).nearest(centres, divisor)[0]
        )

    def validate(self, header: Header) -> None:
        check_shape((len(self.nominal),), self.columns, self.lows, self.highs)
        if not len(self.columns) or not np.isin(self.columns, header.feature_indices).all():
            raise ValueError("the compared columns do not fit the header")

    @cached_property
    def _scaling(self) -> Floats:
        zeros, ones = np.zeros(len(self.lows)), np.ones(len(self.lows))
        if not self.is_scaled:
            return np.array([zeros, ones, self.lows, self.highs])
        spans = np.where(self.highs > self.lows, self.highs - self.lows, np.inf)
        return np.array([self.lows, spans, zeros, ones])


def by_batches(data: Dataset, assign: Callable[[Floats], Ints]) -> Ints:
    """Assign dense batches of the rows on all threads."""
    slices = batch_slices(len(data), len(data.columns), least=32)
    return np.concatenate(parallel_map(lambda rows: assign(data.take(rows).values), slices))
