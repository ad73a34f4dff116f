"""A density from any clusterer."""

import sys
from typing import Self

import numpy as np

from wekalike.plugin import Dataset, Floats, Handles, Header, Ints, default_scheme
from wekalike.plugin.clustering import BaseClusterer, Clusterer, FittedClusterer
from wekalike.plugin.java import total
from wekalike_plugins.clusterers._columns import label_starts, training_cells
from wekalike_plugins.clusterers._figures import magnitudes
from wekalike_plugins.clusterers._mixture import (
    LEAST_DEVIATION,
    DensityModel,
    LeastDeviation,
    Mixture,
    Spread,
    empty_counts,
    label_slots,
)
from wekalike_plugins.clusterers._mixture_text import listing
from wekalike_plugins.common.fill_values import FillValues
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)


class FittedDensities(DensityModel):
    base: FittedClusterer

    def describe(self, header: Header) -> str:
        return (
            f"MakeDensityBasedClusterer: \n\nWrapped clusterer: {self.base.describe()}"
            f"\nFitted estimators (with ML estimates of variance):\n{listing(self, header)}"
        )


class MakeDensityBasedClusterer(Clusterer):
    """Fits normal distributions and label counts to the clusters that another clusterer finds.

    Rows are then assigned by these densities. That gives any clusterer memberships, and a
    likelihood that `-x` can cross-validate.

    Learnt figures
    --------------
    `fitted.centres()` has the means and the likeliest labels, and `fitted.model.mixture` the
    `priors` and `deviations`. `fitted.model.base` is the fitted base.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.clusterers import MakeDensityBasedClusterer
    >>> iris = wekalike.load_dataset("iris")
    >>> round(MakeDensityBasedClusterer().fit(iris).evaluate(iris).log_likelihood, 5)
    -2.58173
    """

    least_deviation: LeastDeviation = LEAST_DEVIATION
    base: BaseClusterer = default_scheme("weka.clusterers.SimpleKMeans")

    def capabilities(self) -> Handles:
        of_base = self.base.capabilities() & (Handles.TABULAR | Handles.WEIGHTS)
        return of_base | Handles.MISSING_VALUES

    def display_name(self) -> str:
        return f"{type(self).__name__} over {self.base.display_name()}"

    def train(self, data: Dataset) -> FittedDensities:
        filling, data = ReplaceMissingValues().fit(data)
        assert isinstance(filling.model, FillValues)
        cells, base = training_cells(data), self.base.fit(data)
        clusters = base.training_clusters(data)
        kept = clusters >= 0
        spread = Spread.of(cells, data.weights, self.least_deviation)
        rows = cells[kept], data.weights[kept], clusters[kept]
        return FittedDensities(
            mixture=_mixture(*rows, base.cluster_count, label_starts(data.header), spread),
            fills=filling.model.fills,
            magnitudes=magnitudes(cells),
            base=base,
        )

    def as_trained(self, model: FittedDensities) -> Self:
        return self.replace(base=model.base.trained_scheme)


def _mixture(
    cells: Floats, weights: Floats, clusters: Ints, count: int, starts: Ints, spread: Spread
) -> Mixture:
    def sums(terms: Floats) -> Floats:
        return np.column_stack([np.bincount(clusters, column, count) for column in terms.T])

    priors, counts, shares = np.ones(count), empty_counts(starts, count), weights[:, None]
    np.add.at(priors, clusters, weights)
    np.add.at(counts, (label_slots(starts, cells), clusters[:, None]), shares)
    sizes = sums(shares)
    with np.errstate(all="ignore"):
        means = np.where(sizes > 0, sums(shares * cells) / sizes, 0)
        gaps = means[clusters] - cells
        deviations = np.sqrt(sums(shares * gaps * gaps) / sizes)
    deviations = np.where(deviations > spread.floors, deviations, spread.stand_ins)
    return Mixture(
        priors=priors / total(priors),
        means=means,
        deviations=np.where(sizes > 0, deviations, sys.float_info.max),
        counts=np.ascontiguousarray(counts.T),
        starts=starts,
    )
