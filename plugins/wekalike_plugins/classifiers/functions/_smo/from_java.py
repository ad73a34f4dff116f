"""What the converters of SMO and SMOreg share."""

import numpy as np

from wekalike.plugin import Floats, Ints, Kernel
from wekalike.plugin.from_java import JavaObject, dataset_of
from wekalike_plugins.classifiers.functions.support_vector.normalized_poly_kernel import (
    NormalizedPolyKernel,
)
from wekalike_plugins.classifiers.functions.support_vector.poly_kernel import PolyKernel
from wekalike_plugins.classifiers.functions.support_vector.puk import Puk
from wekalike_plugins.classifiers.functions.support_vector.rbf_kernel import RBFKernel
from wekalike_plugins.common.from_java import part_of
from wekalike_plugins.common.kernels.values import is_linear

_POLYNOMIAL = {"exponent": "m_exponent", "lower_order": "m_lowerOrder"}
_KERNELS: dict[type[Kernel], dict[str, str]] = {
    NormalizedPolyKernel: _POLYNOMIAL,
    PolyKernel: _POLYNOMIAL,
    Puk: {"omega": "m_omega", "sigma": "m_sigma"},
    RBFKernel: {"gamma": "m_gamma"},
}


def kernel_of(saved: JavaObject, has_weights: bool) -> Kernel:
    """The kernel of a scheme, whose machines hold either weights or support vectors."""
    own = saved["m_kernel"]
    kernel = part_of(own, _KERNELS, cache_size=own.get("m_cacheSize"), debug=own["m_Debug"])
    if is_linear(kernel) != has_weights:
        raise saved.not_covered(f"with the kernel {kernel.spec()} in this version")
    return kernel


def support_rows(machine: JavaObject) -> Ints:
    """The numbers of the support vectors among the machine's rows, in the order of summing."""
    members = machine["m_supportVectors"]
    row, successors, rows = members["m_first"], members["m_next"].tolist(), []
    for _ in range(min(members["m_number"], len(successors))):
        rows.append(row)
        row = successors[row]
    return np.array(rows, dtype=np.intp)


def support_vectors(machine: JavaObject, rows: Ints) -> Floats:
    """The features of these rows."""
    instances = machine["m_data"]
    stored = instances["m_Instances"]
    return dataset_of(instances, [stored[row] for row in rows]).x
