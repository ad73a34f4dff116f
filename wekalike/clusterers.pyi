# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.clusterers.cobweb import Cobweb
from wekalike_plugins.clusterers.em import EM
from wekalike_plugins.clusterers.farthest_first import FarthestFirst
from wekalike_plugins.clusterers.filtered_clusterer import FilteredClusterer
from wekalike_plugins.clusterers.hierarchical_clusterer import HierarchicalClusterer
from wekalike_plugins.clusterers.make_density_based_clusterer import MakeDensityBasedClusterer
from wekalike_plugins.clusterers.simple_k_means import SimpleKMeans

__all__ = [
    "Cobweb",
    "EM",
    "FarthestFirst",
    "FilteredClusterer",
    "HierarchicalClusterer",
    "MakeDensityBasedClusterer",
    "SimpleKMeans",
]
