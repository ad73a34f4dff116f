"""One layer of a trained network, for a batch of rows."""

from wekalike.native.exp cimport java_exp_bounded

import numpy as np


def layer_values(
    const double[:, ::1] inputs, const double[:, ::1] weights, const double[::1] biases, bint linear
):
    result = np.empty((inputs.shape[0], biases.shape[0]))
    cdef double[:, ::1] values = result
    cdef Py_ssize_t row, source, unit, units = biases.shape[0]
    cdef double signal
    cdef double* sums
    cdef const double* outgoing
    with nogil:
        for row in range(inputs.shape[0]):
            sums = &values[row, 0]
            for unit in range(units):
                sums[unit] = biases[unit]
            for source in range(inputs.shape[1]):
                signal, outgoing = inputs[row, source], &weights[source, 0]
                for unit in range(units):
                    sums[unit] += signal * outgoing[unit]
            if not linear:
                for unit in range(units):
                    sums[unit] = sigmoid(sums[unit])
    return result


cdef inline double sigmoid(double total) noexcept nogil:
    if total < -45:
        return 0
    return 1 if total > 45 else 1 / (1 + java_exp_bounded(-total))
