"""The kernels that have compiled code."""

from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from wekalike.plugin import Floats, Kernel, Option, SparseCells
from wekalike_plugins.common.kernels.products import FormulaValues

CacheSize = Annotated[
    int,
    Option(
        "-C",
        "Buckets of WEKA's kernel cache (0: all values, -1: none), for the model's counts.",
        min=-1,
    ),
]


class Shape(IntEnum):
    """A function of <x, z>, <x, x> and <z, z>. `products.pxd` has the same numbers."""

    POLYNOMIAL = 0  # (<x, z> + offset)^exponent
    GAUSSIAN = 1  # exp(-gamma * |x - z|^2)
    PEARSON = 2  # (1 + (gamma * |x - z|)^2)^-exponent
    COSINE = 3  # POLYNOMIAL, divided by the geometric mean of its values for x, x and for z, z


class Formula(NamedTuple):
    shape: Shape = Shape.POLYNOMIAL
    gamma: float = 0.0
    offset: float = 0.0
    exponent: float = 1.0

    @property
    def is_linear(self) -> bool:
        return self == Formula()

    @property
    def is_stationary(self) -> bool:
        """Whether it depends on x - z alone."""
        return self.shape in (Shape.GAUSSIAN, Shape.PEARSON)

    @property
    def has_unit_diagonal(self) -> bool:
        """Whether a row has the value 1 with itself, which for COSINE takes in a row of zeros."""
        return self.shape != Shape.POLYNOMIAL


class FormulaKernel(Kernel):
    """A kernel that is computed as it is needed, on dense or sparse rows, to WEKA's last bit."""

    def formula(self) -> Formula:
        raise NotImplementedError(f"{type(self).__name__} must define formula().")

    def cache_buckets(self) -> int:
        """The value of its `CacheSize` option."""
        raise NotImplementedError(f"{type(self).__name__} must define cache_buckets().")

    def matrix(self, x: Floats, z: Floats) -> Floats:
        values = FormulaValues(self.formula(), SparseCells.from_dense(z))
        return values(SparseCells.from_dense(x), np.arange(len(x)))
