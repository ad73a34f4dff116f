"""Entropies in bits, with WEKA's order of operations."""

from libc.math cimport M_LN2

from wekalike.native.tolerant cimport about_equal
from wekalike_plugins.classifiers.trees._growth.logarithm cimport rounded_log

cdef enum:
    TABULATED = 4096

cdef double[TABULATED] whole_terms


cdef void _tabulate() noexcept:
    cdef int weight
    for weight in range(1, TABULATED):
        whole_terms[weight] = weight * rounded_log(weight)


_tabulate()


cdef inline double _term(double weight) noexcept nogil:
    if 0 <= weight < TABULATED and weight == <int>weight:
        return whole_terms[<int>weight]
    return weight * rounded_log(weight) if weight > 0 else 0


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
        result -= _term(weight)
        total += weight
    return 0 if about_equal(total, 0) else (result + _term(total)) / (total * M_LN2)


cdef double branch_entropy(
    const double* table, Py_ssize_t branches, Py_ssize_t classes
) noexcept nogil:
    """The entropy that remains once the branch is known."""
    cdef double result = 0, total = 0, weight
    cdef Py_ssize_t label, _branch
    for _branch in range(branches):
        weight = 0
        for label in range(classes):
            result += _term(table[label])
            weight += table[label]
        result -= _term(weight)
        total += weight
        table += classes
    return 0 if about_equal(total, 0) else -result / (total * M_LN2)
