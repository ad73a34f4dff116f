"""What a clusterer's `train` returns."""

from typing import NamedTuple

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.data import Dataset, Header
from wekalike.data.conform import Inputs
from wekalike.learners.learner import Learnt
from wekalike.limits import require_memory

UNCLUSTERED = -1
"""The cluster number that marks a row without a cluster."""


class Dendrogram(NamedTuple):
    """The training rows' hierarchy: SciPy's `linkage` matrix, and the cluster of each row."""

    linkage: Floats
    clusters: Ints


class ClusterModel(Learnt):
    """What a clusterer has learnt. Only `cluster_count` and `assign` must be written."""

    @property
    def cluster_count(self) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define cluster_count.")

    def assign(self, data: Dataset) -> Ints:
        """The cluster of each row, from 0; -1 if it has none."""
        raise NotImplementedError(f"{type(self).__name__} must define assign(data).")

    def training_clusters(self, data: Dataset) -> Ints:
        """`assign` for the very rows that were learnt from, whose clusters may be known."""
        return self.assign(data)

    def distribution(self, data: Dataset) -> Floats:
        """Each row's membership in each cluster. By default it is 1 in the row's own."""
        require_memory(8 * len(data) * self.cluster_count, "The memberships")
        return np.asarray(self.assign(data)[:, None] == np.arange(self.cluster_count), np.float64)

    def log_densities(self, data: Dataset) -> Floats | None:
        """The natural logarithm of the density at each row, if the model has one."""
        return None

    def centres(self, header: Header) -> Dataset | None:
        """A typical row for each cluster, if the model has them."""
        return None

    def dendrogram(self) -> Dendrogram | None:
        return None

    def describe(self, header: Header) -> str:
        return f"Number of clusters: {self.cluster_count}\n"

    def graph(self, header: Header) -> str | None:
        """What `-g` writes."""
        return None

    def measures(self, header: Header) -> dict[str, float]:
        """Learnt figures by name, besides the number of clusters."""
        return {}

    def inputs(self, header: Header) -> Inputs:
        """Override this with `Inputs.using(header, columns)` if new rows need only some."""
        return Inputs(header)
