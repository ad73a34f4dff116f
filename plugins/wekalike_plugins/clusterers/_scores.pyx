"""The two steps of EM, for clusters within which the attributes are independent."""

from libc.math cimport INFINITY

from wekalike.native.exp cimport java_exp
from wekalike.native.log cimport java_log
from wekalike.native.simd cimport SIMD_AVX2, SIMD_AVX512, avx2_void, avx512_void, simd_level

import numpy as np


cdef enum:
    BLOCK = 64

cdef double LOG_ROOT_TWO_PI = 0.9189385332046727
cdef double UNDERFLOW = -746  # Below this, exp is 0.


cdef struct Scoring:
    Py_ssize_t rows
    Py_ssize_t width
    Py_ssize_t clusters
    const double* columns  # column, row
    const Py_ssize_t* starts
    const double* means  # cluster, column; as are the next two
    const double* spreads
    const double* log_deviations
    const double* log_shares  # cluster, slot
    const double* log_priors
    double* memberships  # row, cluster
    double* log_densities


cdef struct Adding:
    Py_ssize_t rows
    Py_ssize_t width
    Py_ssize_t clusters
    const double* terms  # row, term
    const double* memberships
    double* sums  # cluster, term


cdef inline void _score_block(
    const Scoring* job, Py_ssize_t cluster, Py_ssize_t first, Py_ssize_t count
) noexcept nogil:
    cdef double scores[BLOCK]
    cdef Py_ssize_t column, row, labels, place
    cdef const double* cells
    cdef const double* shares
    cdef double mean, spread, log_deviation, gap
    for row in range(BLOCK):
        scores[row] = 0
    for column in range(job.width):
        cells = job.columns + column * job.rows + first
        labels = job.starts[column + 1] - job.starts[column] - 1
        if labels >= 0:
            shares = job.log_shares + cluster * job.starts[job.width] + job.starts[column]
            for row in range(count):
                if 0 <= cells[row] < labels:
                    scores[row] += shares[<Py_ssize_t>cells[row]]
            continue
        place = cluster * job.width + column
        mean, spread = job.means[place], job.spreads[place]
        log_deviation = job.log_deviations[place]
        for row in range(count):
            gap = cells[row] - mean
            scores[row] += (-(gap * gap / spread) - LOG_ROOT_TWO_PI) - log_deviation
    for row in range(count):
        place = (first + row) * job.clusters + cluster
        job.memberships[place] = scores[row] + job.log_priors[cluster]


cdef inline double _normalise(double* scores, Py_ssize_t count) noexcept nogil:
    """Turn a row's scores into memberships, and return its log density."""
    cdef Py_ssize_t cluster
    cdef double largest = -INFINITY, total = 0, gap
    for cluster in range(count):
        largest = max(largest, scores[cluster])
    for cluster in range(count):
        gap = scores[cluster] - largest
        scores[cluster] = 0 if gap < UNDERFLOW else java_exp(gap)
        total += scores[cluster]
    if total == 1:
        return largest
    for cluster in range(count):
        scores[cluster] /= total
    return largest + java_log(total)


cdef inline void _score(const Scoring* job) noexcept nogil:
    cdef Py_ssize_t cluster, row, count, first = 0
    while first < job.rows:
        count = min(<Py_ssize_t>BLOCK, job.rows - first)
        for cluster in range(job.clusters):
            _score_block(job, cluster, first, count)
        for row in range(first, first + count):
            job.log_densities[row] = _normalise(job.memberships + row * job.clusters, job.clusters)
        first += count


cdef avx2_void _score_avx2(const Scoring* job) noexcept nogil:
    _score(job)


cdef avx512_void _score_avx512(const Scoring* job) noexcept nogil:
    _score(job)


cdef inline void _add(const Adding* job) noexcept nogil:
    cdef Py_ssize_t row, cluster, term, width = job.width
    cdef const double* terms
    cdef double* sums
    cdef double share
    for row in range(job.rows):
        terms = job.terms + row * width
        for cluster in range(job.clusters):
            share, sums = job.memberships[row * job.clusters + cluster], job.sums + cluster * width
            if share != 0:
                for term in range(width):
                    sums[term] += terms[term] * share


cdef avx2_void _add_avx2(const Adding* job) noexcept nogil:
    _add(job)


cdef avx512_void _add_avx512(const Adding* job) noexcept nogil:
    _add(job)


def score(
    const double[:, ::1] columns,
    const Py_ssize_t[::1] starts,
    const double[:, ::1] means,
    const double[:, ::1] spreads,
    const double[:, ::1] log_deviations,
    const double[:, ::1] log_shares,
    const double[::1] log_priors,
):
    cdef Py_ssize_t rows = columns.shape[1], clusters = means.shape[0]
    cdef double[:, ::1] memberships = np.empty((rows, clusters))
    cdef double[::1] log_densities = np.empty(rows)
    cdef Scoring job = Scoring(
        rows, columns.shape[0], clusters, &columns[0, 0], &starts[0], &means[0, 0], &spreads[0, 0],
        &log_deviations[0, 0], &log_shares[0, 0], &log_priors[0], &memberships[0, 0],
        &log_densities[0],
    )
    cdef int level = simd_level()
    with nogil:
        if level == SIMD_AVX512:
            _score_avx512(&job)
        elif level == SIMD_AVX2:
            _score_avx2(&job)
        else:
            _score(&job)
    return memberships.base, log_densities.base


def add_terms(const double[:, ::1] terms, const double[:, ::1] memberships, double[:, ::1] sums):
    cdef Adding job = Adding(
        terms.shape[0], terms.shape[1], sums.shape[0], &terms[0, 0], &memberships[0, 0], &sums[0, 0]
    )
    cdef int level = simd_level()
    with nogil:
        if level == SIMD_AVX512:
            _add_avx512(&job)
        elif level == SIMD_AVX2:
            _add_avx2(&job)
        else:
            _add(&job)


def add_labels(
    const Py_ssize_t[:, ::1] slots,
    const double[::1] weights,
    const double[:, ::1] memberships,
    double[:, ::1] counts,
):
    cdef Py_ssize_t row, place, cluster, clusters = memberships.shape[1]
    cdef const double* shares
    cdef double* sums
    cdef double weight
    with nogil:
        for row in range(slots.shape[0]):
            shares, weight = &memberships[row, 0], weights[row]
            for place in range(slots.shape[1]):
                sums = &counts[slots[row, place], 0]
                for cluster in range(clusters):
                    sums[cluster] += weight * shares[cluster]
