"""WEKA's other way to start an associator."""

from wekalike.plugin.associations import Associator
from wekalike_plugins.common.launcher import Launcher


class AssociatorEvaluation(Launcher):
    """Runs the associator that its first word names, as that name alone would."""

    launched = Associator
