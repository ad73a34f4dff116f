"""Element-wise functions whose last bit must not depend on NumPy's build or the processor."""

from libc.float cimport DBL_MAX
from libc.math cimport NAN, isnan
from libc.stdint cimport int32_t, uint16_t, uint32_t

from wekalike.native.exp cimport java_exp
from wekalike.native.log cimport java_log
from wekalike.native.sort cimport weka_sort

import numpy as np


def exp(values):
    """Java's exponential of each value, the same on every processor."""
    result = np.array(values, dtype=np.float64, order="C")
    cdef double[::1] flat = result.reshape(-1)
    cdef Py_ssize_t place
    with nogil:
        for place in range(flat.shape[0]):
            flat[place] = java_exp(flat[place])
    return result


def log(values):
    """Java's logarithm of each value, the same on every processor."""
    result = np.array(values, dtype=np.float64, order="C")
    cdef double[::1] flat = result.reshape(-1)
    cdef Py_ssize_t place
    with nogil:
        for place in range(flat.shape[0]):
            flat[place] = java_log(flat[place])
    return result


def total(values):
    """The sum, added from left to right as Java does, where NumPy adds pairwise."""
    cdef const double[:] terms = np.asarray(values, dtype=np.float64)
    cdef double result = 0
    cdef Py_ssize_t place
    for place in range(terms.shape[0]):
        result += terms[place]
    return result


def row_totals(const double[:, :] table):
    """The sum of each row, added from left to right."""
    result = np.zeros(table.shape[0])
    cdef double[::1] totals = result
    cdef Py_ssize_t row, column
    for row in range(table.shape[0]):
        for column in range(table.shape[1]):
            totals[row] += table[row, column]
    return result


def first_largest(const double[:, :] table):
    result = np.empty(table.shape[0])
    cdef double[::1] places = result
    cdef double largest
    cdef Py_ssize_t row, column
    with nogil:
        for row in range(table.shape[0]):
            places[row], largest = NAN, 0
            for column in range(table.shape[1]):
                if table[row, column] > largest:
                    places[row], largest = column, table[row, column]
    return result


def hash_units(const uint16_t[::1] units):
    cdef uint32_t result = 0
    cdef Py_ssize_t place
    for place in range(units.shape[0]):
        result = 31 * result + units[place]
    return <int32_t>result


def weka_order(values):
    """The positions in rising order of value, with ties where WEKA's sort leaves them."""
    cdef double[::1] keys = np.array(values, dtype=np.float64)
    order = np.arange(keys.shape[0], dtype=np.intp)
    cdef Py_ssize_t[::1] positions = order
    cdef Py_ssize_t place
    with nogil:
        for place in range(keys.shape[0]):
            if isnan(keys[place]):
                keys[place] = DBL_MAX
        if keys.shape[0] > 1:
            weka_sort(&keys[0], &positions[0], keys.shape[0])
    return order
