"""The outputs of all machines."""

import numpy as np


def outputs(
    const double[:, ::1] values, const Py_ssize_t[::1] starts, const Py_ssize_t[::1] members,
    const double[::1] coefficients,
):
    result = np.empty((values.shape[0], starts.shape[0] - 1))
    cdef double[:, ::1] sums = result
    cdef Py_ssize_t row, machine, term
    cdef double total
    with nogil:
        for row in range(sums.shape[0]):
            for machine in range(sums.shape[1]):
                total = 0
                for term in range(starts[machine], starts[machine + 1]):
                    total += coefficients[term] * values[row, members[term]]
                sums[row, machine] = total
    return result
