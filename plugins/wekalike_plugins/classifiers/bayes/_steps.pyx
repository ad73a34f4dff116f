"""Passes over numbers that have been rounded to their grids."""

from libc.math cimport isnan
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memcpy

import numpy as np

cdef uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15ULL


def distinct_steps(const double[:, ::1] steps):
    cdef Py_ssize_t row, column, slot, place, found = 0, count = steps.shape[1]
    cdef int bits = int(2 * count).bit_length()
    cdef int32_t[::1] latest = np.empty(1 << bits, dtype=np.int32)  # by hash: a place in the row's
    cdef Py_ssize_t[::1] sizes = np.empty(steps.shape[0], dtype=np.intp)
    cdef double[::1] distinct = np.empty(steps.shape[0] * count)
    cdef Py_ssize_t[:, ::1] entries = np.empty((steps.shape[0], count), dtype=np.intp)
    cdef Py_ssize_t first, is_new
    cdef uint64_t key
    cdef double step
    with nogil:
        for row in range(steps.shape[0]):
            latest[:] = 0
            first = found
            for column in range(count):
                step = steps[row, column]
                if isnan(step):
                    entries[row, column] = -1
                    continue
                # New values come unpredictably, so this has no branch.
                memcpy(&key, &step, sizeof(key))
                slot = ((key ^ key >> 32) * GOLDEN_RATIO) >> (64 - bits)
                place = first + latest[slot]
                is_new = (place == found) | (distinct[place] != step)
                place += (found - place) * is_new
                distinct[found] = step
                found += is_new
                latest[slot], entries[row, column] = place - first, place
            sizes[row] = found - first
    return np.asarray(sizes), np.asarray(distinct[:found]), np.asarray(entries)


def add_moments(
    const Py_ssize_t[:, :] cells, const double[:, :] steps, const double[:, :] weights,
    double[::1] totals, double[::1] sums, double[::1] squares,
):
    cdef Py_ssize_t row, column, cell
    cdef double step, weight
    with nogil:
        for row in range(steps.shape[0]):
            for column in range(steps.shape[1]):
                cell, step, weight = cells[row, column], steps[row, column], weights[row, column]
                if weight != 0 and not isnan(step):
                    totals[cell] += weight
                    sums[cell] += step * weight
                    squares[cell] += step * step * weight
