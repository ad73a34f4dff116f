"""What a model of a numeric class may say of each row beyond one number."""

from typing import NamedTuple, Protocol

from wekalike.arrays import Floats, Ints


class Intervals(NamedTuple):
    """Prediction intervals for a numeric class, each with its row. A row may have several."""

    rows: Ints
    lows: Floats
    highs: Floats


class Densities(Protocol):
    """The density of a numeric class for each row of one batch, for `-k` and the coverage."""

    def log_density(self, values: Floats) -> Floats:
        """The natural logarithm of each row's density at that row's value, which may be NaN."""

    def intervals(self, level: float) -> Intervals:
        """Where the class of each row lies with this probability."""
