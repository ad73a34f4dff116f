"""The cells of a data set, read where its table keeps them."""

cimport cython


@cython.final
cdef class Cells:
    def __init__(self, data):
        stored = data.table.cells
        self.rows = data.rows
        self.columns = data.columns
        self.is_sparse = data.is_sparse
        if self.is_sparse:
            self._starts = stored.starts
            self._listed_columns = stored.columns
            self._listed_values = stored.values
        else:
            self.dense = stored
