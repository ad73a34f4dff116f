"""The polynomial kernel of rows that are scaled to length 1."""

from wekalike.plugin.java import java_text
from wekalike_plugins.classifiers.functions.support_vector.poly_kernel import PolyKernel
from wekalike_plugins.common.kernels.formula import Formula, Shape


class NormalizedPolyKernel(PolyKernel):
    """The cosine of the angle between two rows, raised to a power."""

    def formula(self) -> Formula:
        return super().formula()._replace(shape=Shape.COSINE)

    def describe(self) -> str:
        base = "(<{}>+1)" if self.lower_order else "<{}>"
        xy, xx, yy = map(f"{base}^{java_text(self.exponent)}".format, ("x,y", "x,x", "y,y"))
        name = "Normalized Poly Kernel" + " with lower order" * self.lower_order
        return f"{name}: K(x,y) = {xy}/({xx}*{yy})^(1/2)"
