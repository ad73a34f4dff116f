"""The rows of a data set, a block at a time, for trees to test."""

cimport cython

cdef enum:
    CELLS = 1 << 17  # of a block, so that it stays in the second-level cache
    MOST_ROWS = 4096
    LEAST_ROWS = 512
    COLUMNS_PER_TREE = 16  # Copying this many costs about what a tree saves by it.
    SPARSE_COLUMNS_PER_TREE = 64  # Such trees are deep, and each test would search a row.
    MOST_COPIED_COLUMNS = 4096
    CACHE_LINE = 8  # in cells


@cython.final
cdef class Block(Workspace):
    """If there are enough trees to repay it, a block is copied column by column."""

    def __init__(self, data, Py_ssize_t trees, Py_ssize_t most_rows):
        self.cells = Cells(data)
        cdef Py_ssize_t width = self.cells.columns.shape[0], stride, attribute
        cdef Py_ssize_t* offsets
        cdef Py_ssize_t rows = min(max(<int>(CELLS // width), <int>LEAST_ROWS), <int>MOST_ROWS)
        self.capacity = max(1, min(self.cells.rows.shape[0], rows, most_rows))
        cdef Py_ssize_t repaid = trees * COLUMNS_PER_TREE
        if self.cells.is_sparse:
            repaid = trees * SPARSE_COLUMNS_PER_TREE
        if width <= min(repaid, <Py_ssize_t>MOST_COPIED_COLUMNS):
            # An odd number of lines spreads a row's cells over the cache's sets.
            stride = ((self.capacity // CACHE_LINE + 1) | 1) * CACHE_LINE
            self.copy = <double*>self.allocate(stride * width, sizeof(double))
            offsets = <Py_ssize_t*>self.allocate(width, sizeof(Py_ssize_t))
            for attribute in range(width):
                offsets[attribute] = attribute * stride
            self.offsets = offsets
        else:
            self.scratch = <double*>self.allocate(self.capacity, sizeof(double))
            if not self.cells.is_sparse:
                self.offsets = &self.cells.columns[0]

    cdef bint advance(self) noexcept nogil:
        """Turn to the next block, or at first to the first. Return whether there is one."""
        cdef Py_ssize_t row, attribute
        self.start += self.count
        self.count = min(self.capacity, self.cells.rows.shape[0] - self.start)
        for row in range(self.count if self.copy else 0):
            for attribute in range(self.cells.columns.shape[0]):
                self.copy[self.offsets[attribute] + row] = self.cells.at(
                    self.start + row, attribute
                )
        return self.count > 0

    cdef const double* column(
        self, Py_ssize_t attribute, const Item* items, Py_ssize_t count
    ) noexcept nogil:
        """Values by row of the block: at least those of the items, and until the next call."""
        cdef Py_ssize_t place, row
        if self.copy:
            return self.copy + self.offsets[attribute]
        for place in range(count):
            row = items[place].row
            self.scratch[row] = self.cells.at(self.start + row, attribute)
        return self.scratch
