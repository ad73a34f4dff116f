"""The base of clusterers, and of their models."""

from wekalike.clustering.clusterer import (
    BaseClusterer,
    Clusterer,
    FittedClusterer,
    WrappedClusters,
)
from wekalike.clustering.model import UNCLUSTERED, ClusterModel, Dendrogram

__all__ = [
    "UNCLUSTERED",
    "BaseClusterer",
    "ClusterModel",
    "Clusterer",
    "Dendrogram",
    "FittedClusterer",
    "WrappedClusters",
]
