"""The distances that have compiled code."""

import numpy as np

from wekalike.plugin import DistanceFunction, Floats


class LpDistance(DistanceFunction):
    """The p-norm of two rows' differences, attribute by attribute, under WEKA's rules.

    Labels differ by 0 or 1. A missing value is as far away as the attribute's range allows.
    """

    @property
    def power(self) -> float:
        """The p, above 0. Infinity takes the greatest difference."""
        raise NotImplementedError(f"{type(self).__name__} must define power.")

    def matrix(self, x: Floats, z: Floats) -> Floats:
        return np.asarray(np.linalg.norm(x[:, None] - z, self.power, axis=2))
