"""One distribution from the probabilities of pairs of classes."""


from libc.math cimport fabs

import numpy as np

cdef double COUPLING_TOLERANCE = 1e-3
cdef Py_ssize_t MOST_COUPLING_ROUNDS = 100000  # far more than sound probabilities need


cdef struct Pairs:
    Py_ssize_t count
    Py_ssize_t classes
    const Py_ssize_t* labels  # two for each pair
    const double* weights  # of each pair's rows


cdef void _count_wins(Pairs pairs, const double* first_shares, double* wins) noexcept nogil:
    cdef Py_ssize_t pair, label
    for label in range(pairs.classes):
        wins[label] = 0
    for pair in range(pairs.count):
        wins[pairs.labels[2 * pair]] += pairs.weights[pair] * first_shares[pair]
        wins[pairs.labels[2 * pair + 1]] += pairs.weights[pair] * (1 - first_shares[pair])


cdef bint _rescale(
    double* shares, const double* observed, const double* expected, Py_ssize_t classes
) noexcept nogil:
    """Move the shares towards the observed wins, and say whether any moved much."""
    cdef Py_ssize_t label
    cdef double old, total = 0
    cdef bint moved = False
    for label in range(classes):
        old = shares[label]
        if observed[label] == 0 or expected[label] == 0:
            shares[label] = 0
            moved |= old > 0
        else:
            shares[label] *= observed[label] / expected[label]
            moved |= fabs(old - shares[label]) > COUPLING_TOLERANCE
        total += shares[label]
    for label in range(classes):
        shares[label] /= total
    return moved


def couple(
    const double[:, ::1] first_shares, const Py_ssize_t[:, ::1] labels, const double[::1] weights,
    Py_ssize_t classes,
):
    cdef Pairs pairs = Pairs(labels.shape[0], classes, &labels[0, 0], &weights[0])
    result = np.full((first_shares.shape[0], classes), 1.0 / classes)
    cdef double[:, ::1] shares = result
    cdef double[::1] observed = np.empty(classes), expected = np.empty(classes)
    cdef double[::1] implied = np.empty(pairs.count)
    cdef Py_ssize_t row, pair, _
    cdef double first, both
    with nogil:
        for row in range(shares.shape[0]):
            _count_wins(pairs, &first_shares[row, 0], &observed[0])
            for _ in range(MOST_COUPLING_ROUNDS):
                for pair in range(pairs.count):
                    first = shares[row, labels[pair, 0]]
                    both = first + shares[row, labels[pair, 1]]
                    implied[pair] = first / both if both > 0 else 0.5
                _count_wins(pairs, &implied[0], &expected[0])
                if not _rescale(&shares[row, 0], &observed[0], &expected[0], classes):
                    break
    return result
