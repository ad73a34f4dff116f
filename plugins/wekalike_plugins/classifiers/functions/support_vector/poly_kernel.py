"""The polynomial kernel, which by default is the linear one."""

from typing import Annotated

from wekalike.plugin import Option
from wekalike.plugin.java import java_text
from wekalike.plugin.options import Debug
from wekalike_plugins.common.kernels.formula import CacheSize, Formula, FormulaKernel


class PolyKernel(FormulaKernel):
    """The dot product of two rows, raised to a power."""

    exponent: Annotated[float, Option("-E", "The power.")] = 1.0
    lower_order: Annotated[bool, Option("-L", "Add 1 first, to include the lower powers.")] = False
    cache_size: CacheSize = 250007
    debug: Debug = False

    def formula(self) -> Formula:
        return Formula(offset=float(self.lower_order), exponent=self.exponent)

    def cache_buckets(self) -> int:
        return self.cache_size

    def describe(self) -> str:
        name = "Linear Kernel" if self.exponent == 1 else "Poly Kernel"
        base = "<x,y>"
        if self.lower_order:
            name += " with lower order"
            base = "<x,y> + 1" if self.exponent == 1 else "(<x,y> + 1)"
        power = "" if self.exponent == 1 else f"^{java_text(self.exponent)}"
        return f"{name}: K(x,y) = {base}{power}"
