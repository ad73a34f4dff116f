"""No listing."""

from wekalike.plugin import PredictionFormat


class Null(PredictionFormat):
    """Lists nothing."""
