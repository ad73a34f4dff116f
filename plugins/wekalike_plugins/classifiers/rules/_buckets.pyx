"""OneR's division of a numeric attribute into buckets."""

import numpy as np


cdef struct BucketCounts:
    Py_ssize_t* counts  # by class
    Py_ssize_t majority  # the first of the most frequent classes


cdef inline void _add(
    BucketCounts* bucket, const Py_ssize_t* labels, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    cdef Py_ssize_t row, label, lead
    for row in range(start, end):
        label = labels[row]
        bucket.counts[label] += 1
        lead = bucket.counts[label] - bucket.counts[bucket.majority]
        if lead > 0 or (lead == 0 and label < bucket.majority):
            bucket.majority = label


cdef inline void _clear(
    BucketCounts* bucket, const Py_ssize_t* labels, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    cdef Py_ssize_t row
    for row in range(start, end):
        bucket.counts[labels[row]] = 0
    bucket.majority = 0


def fill_buckets(
    const double[::1] values, const Py_ssize_t[::1] labels, Py_ssize_t classes,
    Py_ssize_t least_majority,
):
    cdef Py_ssize_t rows = values.shape[0]
    cdef Py_ssize_t[:, ::1] counts = np.zeros((2, classes), dtype=np.intp)
    cdef BucketCounts bucket = BucketCounts(&counts[0, 0], 0), run = BucketCounts(&counts[1, 0], 0)
    cdef Py_ssize_t[::1] starts = np.zeros(rows, dtype=np.intp)
    cdef Py_ssize_t[::1] majorities = np.zeros(rows, dtype=np.intp)
    cdef Py_ssize_t last = 0, correct = 0, start = 0, end
    cdef bint is_full
    with nogil:
        while start < rows:
            end = start + 1
            while end < rows and values[end] == values[start]:
                end += 1
            _add(&run, &labels[0], start, end)
            is_full = start > 0 and bucket.counts[bucket.majority] >= least_majority
            if is_full and run.majority != bucket.majority:
                correct += bucket.counts[bucket.majority]
                _clear(&bucket, &labels[0], starts[last], start)
                last += 1
                starts[last] = start
            _clear(&run, &labels[0], start, end)
            _add(&bucket, &labels[0], start, end)
            majorities[last] = bucket.majority
            start = end
        correct += bucket.counts[bucket.majority]
    return np.array(starts[:last + 1]), np.array(majorities[:last + 1]), correct
