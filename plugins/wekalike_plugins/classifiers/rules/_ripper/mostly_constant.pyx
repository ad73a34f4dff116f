"""Histograms of the columns in which most cells are the same, such as 0 or missing.

Each row lists only its unusual cells, and the usual rank gets the weight that remains. That is
exact only with whole weights.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport UINT32_MAX, int32_t, uint32_t
from libc.string cimport memset

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.rules._ripper.weights cimport CoveredWeight, add_weights
from wekalike_plugins.common.c45.training_set cimport TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column, rank_at

cdef enum:
    VOTERS = 64


@cython.final
cdef class MostlyConstantColumns(Workspace):
    def __init__(self, TrainingSet training):
        cdef Py_ssize_t table_size = training.table_size, attribute, row, index, count
        cdef Py_ssize_t* first_bins = <Py_ssize_t*>self.allocate(training.width, sizeof(Py_ssize_t))
        cdef int32_t* rows = <int32_t*>self.allocate(table_size, sizeof(int32_t))
        cdef const Column* column
        self._training = training
        self._usual_ranks = <uint32_t*>self.allocate(training.width, sizeof(uint32_t))
        self._starts = <Py_ssize_t*>self.allocate(table_size + 1, sizeof(Py_ssize_t))
        memset(self._starts, 0, (table_size + 1) * sizeof(Py_ssize_t))
        for attribute in range(training.width):
            PyErr_CheckSignals()
            column, first_bins[attribute] = &training.columns[attribute], -1
            if attribute == training.class_index or self.bin_count + column.size >= UINT32_MAX:
                continue
            self._usual_ranks[attribute] = _likely_majority(column, table_size)
            count = _list_unusual(column, self._usual_ranks[attribute], table_size, rows)
            if 2 * count <= table_size:
                first_bins[attribute] = self.bin_count
                self.bin_count += column.size + 1
                self.column_count += 1
                for index in range(count):
                    self._starts[rows[index]] += 1
        for row in range(table_size):
            self._starts[row + 1] += self._starts[row]

        self._bins = <CoveredWeight*>self.allocate(self.bin_count, sizeof(CoveredWeight))
        self.bins_of = <CoveredWeight**>self.allocate(training.width, sizeof(CoveredWeight*))
        self._cell_bins = <uint32_t*>self.allocate(self._starts[table_size], sizeof(uint32_t))
        for attribute in range(training.width):
            PyErr_CheckSignals()
            column, self.bins_of[attribute] = &training.columns[attribute], NULL
            if first_bins[attribute] < 0:
                continue
            self.bins_of[attribute] = self._bins + first_bins[attribute]
            count = _list_unusual(column, self._usual_ranks[attribute], table_size, rows)
            for row in rows[:count]:  # Each row's end counts down to its start.
                self._starts[row] -= 1
                self._cell_bins[self._starts[row]] = first_bins[attribute] + rank_at(column, row)

    cdef void fill(
        self, const int32_t* table_rows, const CoveredWeight* by_row, Py_ssize_t count
    ) noexcept nogil:
        cdef CoveredWeight weights, everything = CoveredWeight(total=0, positive=0)
        cdef CoveredWeight* bins = self._bins
        cdef const uint32_t* cell_bins = self._cell_bins
        cdef Py_ssize_t place, cell, attribute, rank
        memset(bins, 0, self.bin_count * sizeof(CoveredWeight))
        for place in range(count):
            weights = by_row[place]
            add_weights(&everything, weights)
            for cell in range(self._starts[table_rows[place]], self._starts[table_rows[place] + 1]):
                add_weights(&bins[cell_bins[cell]], weights)
        for attribute in range(self._training.width):
            bins, weights = self.bins_of[attribute], everything
            if bins == NULL:
                continue
            for rank in range(self._training.columns[attribute].size + 1):
                weights.total -= bins[rank].total
                weights.positive -= bins[rank].positive
            bins[self._usual_ranks[attribute]] = weights


cdef uint32_t _likely_majority(const Column* column, Py_ssize_t table_size) noexcept nogil:
    """Boyer and Moore's vote among a few rows. A wrong winner only costs time."""
    cdef Py_ssize_t voter, lead = 0
    cdef uint32_t rank, winner = 0
    if column.is_sparse:
        return column.wide[column.listed_count]
    for voter in range(VOTERS):
        rank = rank_at(column, voter * table_size // VOTERS)
        if lead == 0:
            winner = rank
        lead += 1 if rank == winner else -1
    return winner


cdef Py_ssize_t _list_unusual(
    const Column* column, uint32_t usual_rank, Py_ssize_t table_size, int32_t* rows
) noexcept nogil:
    cdef Py_ssize_t index, count = 0
    if column.is_sparse:
        for index in range(column.listed_count):
            rows[count] = column.listed_rows[index]
            count += column.wide[index] != usual_rank
        return count
    for index in range(table_size):
        rows[count] = <int32_t>index
        count += rank_at(column, index) != usual_rank
    return count
