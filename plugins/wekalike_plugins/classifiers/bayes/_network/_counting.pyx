"""Counting a node's table under each of several further parents."""

from libc.stdint cimport uint8_t, uint32_t

ctypedef fused Label:
    uint8_t
    uint32_t


def count_tables(
    const Label[:, ::1] labels, const Py_ssize_t[::1] parents, Py_ssize_t stride,
    const Py_ssize_t[::1] cells, const double[::1] weights, double[:, ::1] tables,
):
    cdef Py_ssize_t row, table, start
    with nogil:
        # Tables take turns, so that an addition need not wait for the last one to the same cell.
        for start in range(0, parents.shape[0], 8):
            for row in range(cells.shape[0]):
                for table in range(start, min(start + 8, parents.shape[0])):
                    tables[table, cells[row] + stride * labels[parents[table], row]] += weights[row]
