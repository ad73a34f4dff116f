"""The vote of a voted perceptron."""

import numpy as np


def leads(const double[:, ::1] values, const double[::1] signs, const Py_ssize_t[::1] votes):
    result = np.empty(values.shape[0])
    cdef double[::1] by_row = result
    cdef Py_ssize_t row, mistake, lead
    cdef double score
    with nogil:
        for row in range(values.shape[0]):
            score, lead = 0, votes[0]
            for mistake in range(values.shape[1]):
                score += signs[mistake] * values[row, mistake]
                lead += votes[mistake + 1] * (1 - 2 * (score < 0))
            by_row[row] = lead
    return result
