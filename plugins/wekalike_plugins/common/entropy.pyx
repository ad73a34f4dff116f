"""Entropies in bits, with WEKA's order of operations."""

from libc.math cimport M_LN2

from wekalike.native.tolerant cimport about_equal
from wekalike.native.log cimport java_log

cdef enum:
    TABULATED = 4096

cdef double[TABULATED] whole_terms  # w·ln w, for the whole numbers w that most weights are


cdef void _tabulate() noexcept:
    cdef int weight
    for weight in range(1, TABULATED):
        whole_terms[weight] = weight * java_log(weight)


_tabulate()


cdef double x_log_x(double weight) noexcept nogil:
    if 0 <= weight < TABULATED and weight == <int>weight:
        return whole_terms[<int>weight]
    return weight * java_log(weight) if weight > 0 else 0


cdef double class_entropy(
    const double* table, Py_ssize_t branches, Py_ssize_t classes
) noexcept nogil:
    """The entropy of the class, with all branches taken together."""
    cdef double result = 0, total = 0, weight
    cdef Py_ssize_t label, branch
    for label in range(classes):
        weight = 0
        for branch in range(branches):
            weight += table[branch * classes + label]
        result -= x_log_x(weight)
        total += weight
    return 0 if about_equal(total, 0) else (result + x_log_x(total)) / (total * M_LN2)


cdef double branch_entropy(
    const double* table, Py_ssize_t branches, Py_ssize_t classes
) noexcept nogil:
    """The entropy that remains once the branch is known."""
    cdef double result = 0, total = 0, weight
    cdef Py_ssize_t label, _branch
    for _branch in range(branches):
        weight = 0
        for label in range(classes):
            result += x_log_x(table[label])
            weight += table[label]
        result -= x_log_x(weight)
        total += weight
        table += classes
    return 0 if about_equal(total, 0) else -result / (total * M_LN2)
