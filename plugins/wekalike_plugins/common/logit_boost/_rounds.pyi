from wekalike.plugin import Floats
from wekalike_plugins.common.logit_boost._scoring import ScoredRows

class BoostingRun:
    """Boosts `lines` in place on a batch whose cells are sparse, or padded to whole vectors.

    A run is for one call of one method, and ends early at a round that finds no column. If `trim`
    is above 0, each regression leaves out the lightest rows, which hold that share of the weight.
    """

    rounds: int
    """How many were completed."""

    def __init__(self, scored: ScoredRows, lines: Floats, trim: float) -> None: ...
    def boost(self, limit: int) -> None: ...
    def track_error(self, test: ScoredRows, totals: Floats, patience: int, absolute: bool) -> None:
        """Add the error after t rounds to `totals[t]`, until they end or have long not fallen."""
    def least_aic_round(self, limit: int, patience: int, inherited: int) -> int:
        """The round with the least Akaike criterion, if the lines began with `inherited` rounds."""
