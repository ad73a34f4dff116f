cimport cython
from libc.stdint cimport int32_t


@cython.final
cdef class Cells:
    cdef const Py_ssize_t[::1] rows, columns  # those of the table, by row and by attribute
    cdef bint is_sparse
    cdef const double[:, ::1] dense  # the table, unless it is sparse
    cdef const Py_ssize_t[::1] _starts  # This and the next two are those of `SparseCells`.
    cdef const int32_t[::1] _listed_columns
    cdef const double[::1] _listed_values

    cdef inline double at(self, Py_ssize_t position, Py_ssize_t attribute) noexcept nogil:
        cdef Py_ssize_t row = self.rows[position], column = self.columns[attribute]
        cdef Py_ssize_t low, high, middle
        if not self.is_sparse:
            return self.dense[row, column]
        low, high = self._starts[row], self._starts[row + 1]
        while low < high:
            middle = (low + high) // 2
            if self._listed_columns[middle] == column:
                return self._listed_values[middle]
            if self._listed_columns[middle] < column:
                low = middle + 1
            else:
                high = middle
        return 0
