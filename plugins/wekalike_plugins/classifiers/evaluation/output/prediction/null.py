"""No listing."""

from wekalike.plugin.evaluation import PredictionFormat


class Null(PredictionFormat):
    """Lists nothing."""
