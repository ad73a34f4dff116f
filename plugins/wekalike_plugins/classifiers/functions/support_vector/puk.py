"""The Pearson VII universal kernel."""

import math
from typing import Annotated

from wekalike.plugin import Option
from wekalike.plugin.options import Debug
from wekalike_plugins.common.kernels.formula import CacheSize, Formula, FormulaKernel, Shape


class Puk(FormulaKernel):
    """A function of distance that runs from a Lorentzian peak to a Gaussian one as -O grows.

    Üstün, Melssen and Buydens (2006), Facilitating the Application of Support Vector Regression by
    Using a Universal Pearson VII Function Based Kernel.
    """

    omega: Annotated[float, Option("-O", "The shape of the tails.", min=0.001, below=math.inf)] = (
        1.0
    )
    sigma: Annotated[float, Option("-S", "The peak's width at half its height.", above=0)] = 1.0
    cache_size: CacheSize = 250007
    debug: Debug = False

    def formula(self) -> Formula:
        factor = 2 * math.sqrt(2 ** (1 / self.omega) - 1) / self.sigma
        return Formula(Shape.PEARSON, gamma=factor, exponent=self.omega)

    def cache_buckets(self) -> int:
        return self.cache_size

    def describe(self) -> str:
        return "Puk kernel"
