"""Moving the entries of compressed sparse rows, with no temporary array of their number."""

from libc.stdint cimport int32_t

import numpy as np


def gather(cells, const Py_ssize_t[::1] sources, const Py_ssize_t[::1] new_starts):
    cdef const int32_t[::1] columns = cells.columns
    cdef const double[::1] values = cells.values
    arrays = empty_entries(new_starts[sources.shape[0]])
    cdef int32_t[::1] new_columns = arrays[0]
    cdef double[::1] new_values = arrays[1]
    cdef Py_ssize_t row, entry, shift
    with nogil:
        for row in range(sources.shape[0]):
            shift = sources[row] - new_starts[row]
            for entry in range(new_starts[row], new_starts[row + 1]):
                new_columns[entry] = columns[entry + shift]
                new_values[entry] = values[entry + shift]
    return arrays


def transpose(cells):
    cdef const Py_ssize_t[::1] starts = cells.starts
    cdef const int32_t[::1] columns = cells.columns
    cdef const double[::1] values = cells.values
    arrays = empty_entries(values.shape[0])
    cdef int32_t[::1] rows = arrays[0]
    cdef double[::1] new_values = arrays[1]
    # The count of column c goes two places on. Summed, place c + 1 is then where c starts, and
    # it moves to where c ends as the column is filled.
    bounds = np.zeros(cells.width + 2, dtype=np.intp)
    cdef Py_ssize_t[::1] ends = bounds
    cdef Py_ssize_t row, column, entry, place
    with nogil:
        for entry in range(columns.shape[0]):
            ends[columns[entry] + 2] += 1
        for column in range(1, ends.shape[0]):
            ends[column] += ends[column - 1]
        for row in range(starts.shape[0] - 1):
            for entry in range(starts[row], starts[row + 1]):
                place = ends[columns[entry] + 1]
                ends[columns[entry] + 1] += 1
                rows[place], new_values[place] = row, values[entry]
    return bounds[:cells.width + 1], *arrays


def merge(ours, theirs, int32_t their_offset):
    if ours.shape[0] != theirs.shape[0]:
        raise ValueError("Sparse cells can be merged only if they have as many rows.")
    cdef const Py_ssize_t[::1] our_starts = ours.starts, their_starts = theirs.starts
    cdef const int32_t[::1] our_columns = ours.columns, their_columns = theirs.columns
    cdef const double[::1] our_values = ours.values, their_values = theirs.values
    arrays = empty_entries(our_values.shape[0] + their_values.shape[0])
    cdef int32_t[::1] columns = arrays[0]
    cdef double[::1] values = arrays[1]
    cdef Py_ssize_t row, our = 0, their = 0, our_end, their_end, entry
    with nogil:
        for row in range(our_starts.shape[0] - 1):
            our_end, their_end = our_starts[row + 1], their_starts[row + 1]
            for entry in range(our + their, our_end + their_end):
                if their == their_end or (
                    our < our_end and our_columns[our] < their_columns[their] + their_offset
                ):
                    columns[entry], values[entry] = our_columns[our], our_values[our]
                    our += 1
                else:
                    columns[entry] = their_columns[their] + their_offset
                    values[entry] = their_values[their]
                    their += 1
    return ours.starts + theirs.starts, *arrays


cdef tuple empty_entries(Py_ssize_t count):
    return np.empty(count, dtype=np.int32), np.empty(count)
