"""Training rows, for kernels that run without the GIL."""

cimport cython
from libc.math cimport fabs, sqrt
from libc.stdint cimport int32_t
from libc.stdlib cimport free

from wekalike.native.memory cimport reserve
from wekalike_plugins.classifiers.trees._growth.moments cimport (
    Moments,
    add_target,
    no_moments,
    sum_of_squares,
)
from wekalike_plugins.common.ranks.columns cimport RankedColumns

import numpy as np

cdef double LEAST_GAIN = 1e-6
cdef double LEAST_GAIN_SHARE = 1e-4  # of a numeric class's variance, if that is less
cdef double FAR_OFFSET = 1e5  # in deviations; sums of squares then keep under six digits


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
            self.select_bag(bag)
            self.capacity = max(self.capacity, self.size)

    def __dealloc__(self):
        free(self._shifted)

    cdef void select_bag(self, Py_ssize_t bag) noexcept nogil:
        cdef Py_ssize_t start = self._starts[bag]
        self.size = self._starts[bag + 1] - start
        self.rows = &self._rows[start]
        self.weights = &self._weights[start]
        self.targets = &self._targets[start]
        self.origin, self.least_gain = 0, LEAST_GAIN

    cdef int adapt_to_units(self) except -1 nogil:
        """Suit the least gain to a small numeric class, and shift one that lies far from 0."""
        if self.class_count or self.size == 0:
            return 0
        cdef Py_ssize_t place = 0, capacity = 0
        cdef Moments moments = no_moments()
        while place < self.size - 1 and self.weights[place] == 0:
            place += 1
        cdef double first = self.targets[place]  # Distances to it are free of any offset.
        for place in range(self.size):
            add_target(&moments, self.targets[place] - first, self.weights[place])
        cdef double variance = sum_of_squares(&moments) / moments.weight
        if variance > 0:
            self.least_gain = min(LEAST_GAIN, LEAST_GAIN_SHARE * variance)
        if fabs(first) > FAR_OFFSET * (sqrt(variance) if variance > 0 else 1):
            if self._shifted == NULL:
                reserve(&self._shifted, &capacity, self.capacity, sizeof(double))
            for place in range(self.size):
                self._shifted[place] = self.targets[place] - first
            self.origin, self.targets = first, self._shifted
        return 0

    cdef void copy_rows(self, Row* rows) noexcept nogil:
        cdef Py_ssize_t place
        for place in range(self.size):
            rows[place] = Row(
                weight=self.weights[place],
                target=self.targets[place],
                row=<int32_t>self.rows[place],
                place=<int32_t>place,
            )
