"""Entropies, with WEKA's order of operations."""

from libc.math cimport M_LN2, log

from wekalike.native.tolerant cimport about_equal


cdef inline double x_log_x(double weight) noexcept nogil:
    return weight * log(weight) if weight > 0 else 0


cdef inline double entropy(const double* weights, Py_ssize_t classes) noexcept nogil:
    """In bits."""
    cdef double terms = 0, total = 0
    cdef Py_ssize_t label
    for label in range(classes):
        terms -= x_log_x(weights[label])
        total += weights[label]
    return 0 if about_equal(total, 0) else (terms + x_log_x(total)) / (total * M_LN2)
