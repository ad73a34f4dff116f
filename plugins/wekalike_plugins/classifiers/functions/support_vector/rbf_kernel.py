"""The Gaussian kernel."""

from typing import Annotated

from wekalike.plugin import Option
from wekalike.plugin.java import java_text
from wekalike.plugin.options import Debug
from wekalike_plugins.common.kernels.formula import CacheSize, Formula, FormulaKernel, Shape


class RBFKernel(FormulaKernel):
    """The radial basis function exp(-G * |x - y|^2)."""

    cache_size: CacheSize = 250007
    debug: Debug = False
    gamma: Annotated[float, Option("-G", "How fast similarity falls with distance.", min=0)] = 0.01

    def formula(self) -> Formula:
        return Formula(Shape.GAUSSIAN, gamma=self.gamma)

    def cache_buckets(self) -> int:
        return self.cache_size

    def describe(self) -> str:
        return f"RBF Kernel: K(x,y) = exp(-{java_text(self.gamma)}*(x-y)^2)"
