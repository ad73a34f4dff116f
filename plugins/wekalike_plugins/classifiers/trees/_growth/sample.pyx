"""Training rows, and memory to work on them, for kernels that run without the GIL."""

cimport cython
from libc.stdint cimport int32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from wekalike_plugins.classifiers.trees._ranks.columns cimport RankedColumns
from wekalike_plugins.classifiers.trees._tree.buffers cimport reserve

import numpy as np


@cython.final
cdef class Sample:
    """A data set in which every class is known. With `starts` it is several bags, as in `Bags`."""

    def __init__(self, data, starts=None):
        cdef Py_ssize_t bag
        cdef RankedColumns ranked = RankedColumns(data, all_values=False)
        self._ranked = ranked
        self.columns = ranked.columns
        self.width = ranked.width
        self.most_ranks = ranked.most_ranks
        self.class_index = data.header.class_position
        self.class_count = len(data.header.classes)
        if data.is_sparse:
            self.sparse_rows = data.table.cells.shape[0]
        else:
            self._dense_cells = data.table.cells
            self._positions = data.columns
        self._rows = data.rows
        self._weights = data.weights
        self._targets = data.targets
        self._starts = np.array([0, len(data)], dtype=np.intp) if starts is None else starts
        self.bag_count = self._starts.shape[0] - 1
        for bag in range(self.bag_count):
            self.choose(bag)
            self.capacity = max(self.capacity, self.size)

    cdef void choose(self, Py_ssize_t bag) noexcept nogil:
        cdef Py_ssize_t start = self._starts[bag]
        self.size = self._starts[bag + 1] - start
        self.rows = &self._rows[start]
        self.weights = &self._weights[start]
        self.targets = &self._targets[start]

    cdef void copy_rows(self, Row* rows) noexcept nogil:
        cdef Py_ssize_t place
        for place in range(self.size):
            rows[place] = Row(
                weight=self.weights[place],
                target=self.targets[place],
                row=<int32_t>self.rows[place],
                place=<int32_t>place,
            )


@cython.final
cdef class Workspace:
    """Hands out arrays that last as long as it does."""

    def __dealloc__(self):
        cdef Py_ssize_t block
        for block in range(self.block_count):
            free(self.blocks[block])
        free(self.blocks)

    cdef void* take(self, Py_ssize_t count, size_t item_size) except NULL nogil:
        reserve(&self.blocks, &self.block_capacity, self.block_count + 1, sizeof(void*))
        cdef void* block = malloc(max(count, 1) * item_size)
        if block == NULL:
            with gil:
                raise MemoryError()
        self.blocks[self.block_count] = block
        self.block_count += 1
        return block

    cdef void* take_zeros(self, Py_ssize_t count, size_t item_size) except NULL nogil:
        return memset(self.take(count, item_size), 0, count * item_size)

    cdef SortRoom sort_room(self, Py_ssize_t count) except *:
        return SortRoom(
            pairs=<uint64_t*>self.take(count, sizeof(uint64_t)),
            left_stops=<int32_t*>self.take(count, sizeof(int32_t)),
            right_stops=<int32_t*>self.take(count, sizeof(int32_t)),
        )
