"""Starting a mixture by k-means, and improving it, on one set of filled rows."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import Floats, Header, Random, parallel_map
from wekalike.plugin.java import divide, row_totals, total
from wekalike_plugins.clusterers._columns import label_starts, nominal_columns
from wekalike_plugins.clusterers._k_means import KMeans, Partition
from wekalike_plugins.clusterers._mixture import Mixture, Spread, empty_counts, label_slots
from wekalike_plugins.clusterers._scores import add_labels, add_terms
from wekalike_plugins.common.aligned import aligned_zeros, padded
from wekalike_plugins.core.euclidean_distance import EuclideanDistance

_K_MEANS_ROUNDS = 500
_FAR_FROM_ZERO = 1e5  # deviations, past which sums of squares would cancel


class Fit(NamedTuple):
    mixture: Mixture
    updates: int


def mean_log_density(densities: Floats, weights: Floats) -> float:
    return divide(total(weights * densities), total(weights))


class Rounds:
    def __init__(self, header: Header, cells: Floats, weights: Floats, least: float) -> None:
        self._weights, self._columns = weights, np.ascontiguousarray(cells.T)
        self._k_means = KMeans(EuclideanDistance(), header, cells, weights)
        self._spread = spread = Spread.of(cells, weights, least)
        self._starts = label_starts(header)
        self._slots = label_slots(self._starts, cells)
        self._numeric = numeric = np.flatnonzero(~nominal_columns(header))
        is_far = abs(spread.means) > _FAR_FROM_ZERO * spread.deviations
        self._shifts = np.where(is_far, spread.means, 0)[numeric]
        values, width = cells[:, numeric] - self._shifts, len(numeric)
        self._terms = terms = aligned_zeros((len(cells), padded(2 * width + 1)))
        terms[:, :width] = values * weights[:, None]
        with np.errstate(over="ignore"):
            terms[:, width : 2 * width] = values * values * weights[:, None]
        terms[:, 2 * width] = weights

    def start(self, clusters: int, runs: int, random: Random) -> Mixture:
        """From the best of several runs of k-means, which may end with fewer clusters."""
        k_means = self._k_means

        def run(seed: int) -> tuple[float, Partition]:
            rows, order = k_means.random_starts(clusters, Random(seed))
            found = k_means.run(k_means.cells[rows], order, _K_MEANS_ROUNDS)
            return k_means.error(found), found

        seeds = [random.next_int() for _ in range(runs)]
        best = min(parallel_map(run, seeds[:1] if clusters == 1 else seeds), key=lambda r: r[0])[1]
        deviations, spread = k_means.deviations(best), self._spread
        deviations = np.where(deviations < spread.floors, spread.stand_ins, deviations)
        counts = best.counts + 1
        for first, stop in zip(self._starts[:-1], self._starts[1:], strict=True):
            if stop > first:
                labels = np.full((len(counts), 1), stop - first - 1.0)
                counts[:, stop - 1] = row_totals(np.hstack([labels, best.counts[:, first:stop]]))
        with np.errstate(invalid="ignore"):
            priors = best.sizes / total(best.sizes)
        return Mixture(
            priors=priors,
            means=best.centres,
            deviations=np.where(np.isnan(deviations), spread.floors, deviations),
            counts=counts,
            starts=self._starts,
        )

    def improve(self, mixture: Mixture, most_rounds: int, least_gain: float) -> Fit | None:
        """None if a round meets a cluster without weight."""
        before, likelihood_before = mixture, -np.inf
        for updates in range(most_rounds):
            if not (mixture.priors > 0).all():
                return None
            memberships, densities = mixture.score(self._columns)
            likelihood = mean_log_density(densities, self._weights)
            if updates and likelihood < likelihood_before:
                return Fit(before, updates - 1)
            if updates and likelihood - likelihood_before < least_gain:
                return Fit(mixture, updates)
            before, likelihood_before, mixture = mixture, likelihood, self._updated(memberships)
        return Fit(mixture, most_rounds)

    def _updated(self, memberships: Floats) -> Mixture:
        count, numeric, width = memberships.shape[1], self._numeric, len(self._numeric)
        sums = aligned_zeros((count, self._terms.shape[1]))
        add_terms(self._terms, memberships, sums)
        counts = empty_counts(self._starts, count)
        add_labels(self._slots, self._weights, memberships, counts)
        values, squares, weights = sums[:, :width], sums[:, width : 2 * width], sums[:, [2 * width]]
        means, deviations = np.ones((2, count, len(self._columns)))
        with np.errstate(all="ignore"):
            means[:, numeric] = np.where(weights > 0, values / weights, 0) + self._shifts
            deviations[:, numeric] = np.sqrt((squares - values * values / weights) / weights)
            priors = weights[:, 0] / total(weights[:, 0])
        spread = self._spread
        return Mixture(
            priors=priors,
            means=means,
            deviations=np.where(deviations > spread.floors, deviations, spread.stand_ins),
            counts=np.ascontiguousarray(counts.T),
            starts=self._starts,
        )
