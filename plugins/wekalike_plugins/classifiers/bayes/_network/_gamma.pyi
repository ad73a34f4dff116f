from numpy.typing import ArrayLike

from wekalike.plugin import Floats

def log_gamma(values: ArrayLike) -> Floats:
    """Of each value, or NaN if it is not positive."""
