"""A density made of clusters, within each of which the attributes are independent."""

from functools import cached_property
from typing import Annotated, NamedTuple, Self

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Ints, Option, Record, parallel_map
from wekalike.plugin.clustering import UNCLUSTERED, ClusterModel
from wekalike.plugin.java import log
from wekalike_plugins.clusterers._columns import check_shape, filled, label_starts
from wekalike_plugins.clusterers._scores import score
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.totals import column_moments

LEAST_DEVIATION = 1e-6
LeastDeviation = Annotated[
    float,
    Option(
        "-M",
        "The least standard deviation. The default shrinks for a column of tiny values.",
        above=0,
    ),
]
_SMALL_DEVIATION = 1e-4
_ROUNDING = 1e-12  # of a mean: a deviation below this is no spread


class Spread(NamedTuple):
    """By column, of all the rows that a mixture is fitted to."""

    means: Floats
    deviations: Floats
    floors: Floats

    @classmethod
    def of(cls, cells: Floats, weights: Floats, least: float) -> Self:
        _, _, means, variances = column_moments(cells, weights)
        deviations = np.sqrt(variances)
        is_small = (deviations > _ROUNDING * abs(means)) & (deviations < _SMALL_DEVIATION)
        floors = np.where(is_small & (least == LEAST_DEVIATION), least * deviations, least)
        return cls(means, deviations, floors)

    @property
    def stand_ins(self) -> Floats:
        """WEKA gives a cluster whose values are all equal the deviation of the whole column."""
        return np.fmax(self.deviations, self.floors)


class Mixture(Record, stored_as="ClusterMixture"):
    priors: Floats
    means: Floats  # by cluster and column; as are the deviations. Nominal columns are unused.
    deviations: Floats
    counts: Floats  # by cluster and slot; the extra slot of a column has its total
    starts: Ints  # the `label_starts`

    def score(self, columns: Floats) -> tuple[Floats, Floats]:
        """The memberships and log densities of filled cells that are stored column by column."""
        return score(columns, self.starts, self.means, *self._terms)

    def label_counts(self, column: int) -> Floats:
        """By cluster: the count of each label, and their total."""
        return self.counts[:, self.starts[column] : self.starts[column + 1]]

    def validate(self, header: Header) -> None:
        count = max(len(self.priors), 1)
        check_shape((count,), self.priors)
        check_shape((count, len(header.attributes)), self.means, self.deviations)
        check_shape((len(header.attributes) + 1,), self.starts)
        if not np.array_equal(self.starts, label_starts(header)):
            raise ValueError("the labels do not fit the header")
        check_shape((count, self.starts[-1]), self.counts)

    @cached_property
    def _terms(self) -> tuple[Floats, Floats, Floats, Floats]:
        totals = self.counts.take(np.repeat(self.starts[1:] - 1, np.diff(self.starts)), axis=1)
        with np.errstate(all="ignore"):
            spreads, shares = 2 * self.deviations * self.deviations, self.counts / totals
        return spreads, log(self.deviations), log(shares), log(self.priors)


class DensityModel(ClusterModel):
    mixture: Mixture
    fills: Floats
    magnitudes: Floats

    @property
    def cluster_count(self) -> int:
        return len(self.mixture.priors)

    def assign(self, data: Dataset) -> Ints:
        memberships = self.distribution(data)
        return np.where(memberships.any(axis=1), memberships.argmax(axis=1), UNCLUSTERED)

    def distribution(self, data: Dataset) -> Floats:
        return np.nan_to_num(self._scored(data)[0], copy=False)

    def log_densities(self, data: Dataset) -> Floats:
        return self._scored(data)[1] if len(data) else np.empty(0)

    def centres(self, header: Header) -> Dataset:
        cells = self.mixture.means.copy()
        for column, attribute in enumerate(header.attributes):
            if attribute.labels:
                cells[:, column] = self.mixture.label_counts(column)[:, :-1].argmax(axis=1)
        return Dataset(header, cells)

    def validate(self, header: Header) -> None:
        self.mixture.validate(header)
        check_shape((len(header.attributes),), self.fills, self.magnitudes)

    def _scored(self, data: Dataset) -> tuple[Floats, Floats]:
        def score_batch(rows: slice) -> tuple[Floats, Floats]:
            cells = filled(data.take(rows).values, self.fills)
            return self.mixture.score(np.ascontiguousarray(cells.T))

        batches = parallel_map(score_batch, batch_slices(len(data), len(self.fills)))
        memberships, densities = zip(*batches, strict=True)
        return np.concatenate(memberships), np.concatenate(densities)


def empty_counts(starts: Ints, clusters: int) -> Floats:
    """By slot and cluster: 1 for each label, and their number for their total."""
    sizes = np.diff(starts)
    counts = np.ones((starts[-1], clusters))
    counts[starts[1:][sizes > 0] - 1] = sizes[sizes > 0, None] - 1
    return counts


def label_slots(starts: Ints, cells: Floats) -> Ints:
    """For each filled row, the slots of its labels and of their totals."""
    columns = np.flatnonzero(np.diff(starts) > 1)
    own = cells.take(columns, axis=1).astype(np.intp) + starts[columns]
    totals = np.broadcast_to(starts[columns + 1] - 1, own.shape)
    return np.ascontiguousarray(np.hstack([own, totals]))
