"""A mixture that is fitted by expectation maximisation."""

import itertools
import math
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    DataError,
    Dataset,
    Floats,
    Handles,
    Header,
    Option,
    OptionError,
    Random,
    Seed,
    parallel_map,
)
from wekalike.plugin.clustering import Clusterer
from wekalike.plugin.ensembles import Slots
from wekalike.plugin.evaluation import Split, shuffled_folds
from wekalike.plugin.java import total, wrap_int32
from wekalike_plugins.clusterers._columns import filled, learn_fills, training_cells
from wekalike_plugins.clusterers._em_rounds import Fit, Rounds, mean_log_density
from wekalike_plugins.clusterers._figures import magnitudes
from wekalike_plugins.clusterers._mixture import LEAST_DEVIATION, DensityModel, LeastDeviation
from wekalike_plugins.clusterers._mixture_text import listing, table

_FEWEST_ROWS_FOR_FOLDS = 10
_MOST_KEPT_CELLS = 2**22  # of all folds, which then are prepared once for every number of clusters
_SKIPPED_DRAWS = 10
_FAILURES_PER_CLUSTER = 6


class EMModel(DensityModel):
    updates: int
    is_selected: bool
    as_listing: bool

    def measures(self, header: Header) -> dict[str, float]:
        return {"Iterations": self.updates}

    def describe(self, header: Header) -> str:
        how = " selected by cross validation" * self.is_selected
        text = f"\nEM\n==\n\nNumber of clusters{how}: {self.cluster_count}\n"
        if self.as_listing:
            return text + listing(self, header)
        return f"{text}Number of iterations performed: {self.updates}\n\n\n{table(self, header)}"


class EM(Clusterer):
    """Fits a mixture in which each row belongs to each cluster with some probability.

    Within a cluster the attributes are independent, and numbers are normal. The best of several
    runs of k-means is the start. Without `-N`, clusters are added for as long as the
    cross-validated likelihood rises.

    Learnt figures
    --------------
    `fitted.centres()` has the means and the likeliest labels, and `fitted.model.mixture` the
    `priors` and `deviations`. `fitted.measures()` has `Clusters` and `Iterations`.

    References
    ----------
    A. Dempster, N. Laird and D. Rubin (1977). Maximum likelihood from incomplete data via the EM
    algorithm. Journal of the Royal Statistical Society B 39.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.clusterers import EM
    >>> EM(clusters=3).fit(wekalike.load_dataset("iris")).model.mixture.priors.round(2).tolist()
    [0.41, 0.33, 0.25]
    """

    handles = Handles.TABULAR & ~Handles.DATE_ATTRIBUTES | Handles.WEIGHTS

    iterations: Annotated[int, Option("-I", "The most rounds.", min=1)] = 100
    clusters: Annotated[
        int, Option("-N", "Number of clusters; -1 chooses it by cross-validation.")
    ] = -1
    folds: Annotated[int, Option("-X", "Folds for choosing the number.", min=2)] = 10
    most_clusters: Annotated[int, Option("-max", "The most clusters to try; -1 for any.")] = -1
    least_fold_gain: Annotated[
        float, Option("-ll-cv", "The gain in log likelihood that a further cluster must bring.")
    ] = 1e-6
    least_gain: Annotated[
        float, Option("-ll-iter", "The gain in log likelihood that a further round must bring.")
    ] = 1e-6
    least_deviation: LeastDeviation = LEAST_DEVIATION
    starts: Annotated[int, Option("-K", "Runs of k-means to start from.", min=1)] = 10
    as_listing: Annotated[bool, Option("-O", "Print a paragraph per cluster.")] = False
    verbose: Annotated[
        bool, Option("-V", "Accepted for WEKA's scripts; it has no effect.", shown=lambda _: False)
    ] = False
    slots: Slots = 1
    seed: Seed = 100

    def __post_init__(self) -> None:
        if self.clusters == 0:
            raise OptionError("EM -N (clusters) must be 1 or more, or -1 to let it choose.")

    def train(self, data: Dataset) -> EMModel:
        if not data.weights.any():
            raise DataError("EM needs a row whose weight is above 0.")
        cells, fills = training_cells(data), learn_fills(data)
        cells = filled(cells, fills)
        whole = cache(lambda: Rounds(data.header, cells, data.weights, self.least_deviation))
        count = self.clusters if self.clusters > 0 else self._chosen_count(data, cells, whole)
        fit = self._fit_mixture(whole(), whole, count)
        return EMModel(
            mixture=fit.mixture,
            fills=fills,
            magnitudes=magnitudes(cells),
            updates=fit.updates,
            is_selected=self.clusters < 0,
            as_listing=self.as_listing,
        )

    def _fit_mixture(self, rounds: Rounds, whole: Callable[[], Rounds], count: int) -> Fit:
        """After a failure WEKA starts over from all training rows, even within a fold."""
        failures = 0
        while count:
            random = Random(wrap_int32(self.seed + failures))
            for _ in range(_SKIPPED_DRAWS):
                random.next_double()
                if failures:
                    random.next_int()
            start = (whole() if failures else rounds).start(count, self.starts, random)
            if fit := rounds.improve(start, self.iterations, self.least_gain):
                return fit
            failures += 1
            count = len(start.priors) - (failures % _FAILURES_PER_CLUSTER == 0)
        raise DataError("EM finds no density for these rows. Rescale any huge values.")

    def _chosen_count(self, data: Dataset, cells: Floats, whole: Callable[[], Rounds]) -> int:
        if len(data) < _FEWEST_ROWS_FOR_FOLDS:
            return 1
        random, weights = Random(self.seed), data.weights
        splits = shuffled_folds(random.permutation(len(data)), min(self.folds, len(data)), random)

        @lru_cache(len(splits) if len(splits) * cells.size <= _MOST_KEPT_CELLS else 0)
        def prepared(split: Split) -> Rounds:
            train = split.train
            return Rounds(data.header, cells[train], weights[train], self.least_deviation)

        def likelihood(count: int, split: Split) -> float:
            train, test = split
            if count > len(train) or not weights[train].any():
                return math.nan
            mixture = self._fit_mixture(prepared(split), whole, count).mixture
            if not (mixture.priors > 0).all():
                return math.nan
            densities = mixture.score(np.ascontiguousarray(cells[test].T))[1]
            return mean_log_density(densities, weights[test])

        best = -math.inf
        for count in itertools.count(1):
            if 0 < self.most_clusters < count:
                break
            mean = total(parallel_map(partial(likelihood, count), splits)) / len(splits)
            if not mean - best > self.least_fold_gain:
                break
            best = mean
        return max(count - 1, 1)
