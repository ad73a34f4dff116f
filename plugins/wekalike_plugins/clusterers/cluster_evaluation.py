"""WEKA's other way to start a clusterer."""

from wekalike.plugin.clustering import Clusterer
from wekalike_plugins.common.launcher import Launcher


class ClusterEvaluation(Launcher):
    """Runs the clusterer that its first word names, as that name alone would."""

    launched = Clusterer
