"""Kernel functions, the similarities that support vector machines work with."""

import numpy as np

from wekalike.arrays import Floats
from wekalike.checks.check import Check, expect
from wekalike.checks.matrices import MATRIX_CHECKS, rounding_noise, square_matrix
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import SchemeKind


class Kernel(Scheme):
    """A similarity of two rows, for SMO's `-K`. Only `matrix` must be written."""

    def matrix(self, x: Floats, z: Floats) -> Floats:
        """The kernel's value for each row of `x` and each row of `z`, shaped (len(x), len(z)).

        The rows are as the learner has prepared them: numeric, complete and without the class.
        """
        raise NotImplementedError(f"{type(self).__name__} must define matrix(x, z).")

    def describe(self) -> str:
        """One line for the model's text."""
        return str(self)


def _is_positive_semidefinite(kernel: Kernel) -> None:
    gram = square_matrix(kernel)
    least = np.linalg.eigvalsh(gram)[0]
    expect(least >= -rounding_noise(gram), f"the Gram matrix has the eigenvalue {least:.3g}")


class KernelKind(SchemeKind):
    base = Kernel
    namespace = "kernels"

    def checks(self) -> list[Check]:
        hint = "Return a similarity, not a distance. Waive this for a kernel known as indefinite."
        return [*MATRIX_CHECKS, Check("positive semidefinite", _is_positive_semidefinite, hint)]
