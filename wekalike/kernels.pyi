# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.classifiers.functions.support_vector.normalized_poly_kernel import NormalizedPolyKernel
from wekalike_plugins.classifiers.functions.support_vector.poly_kernel import PolyKernel
from wekalike_plugins.classifiers.functions.support_vector.puk import Puk
from wekalike_plugins.classifiers.functions.support_vector.rbf_kernel import RBFKernel

__all__ = [
    "NormalizedPolyKernel",
    "PolyKernel",
    "Puk",
    "RBFKernel",
]
