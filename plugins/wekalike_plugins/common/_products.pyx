"""Matrix products whose sums run in order, as Java's do and those of BLAS do not."""

from cython cimport view
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int32_t

from wekalike.native.simd cimport simd_level


cdef extern from "_products.h" nogil:
    ctypedef struct Product:
        double* sums
        const double* left
        const double* right
        ptrdiff_t sums_stride, left_stride, left_step, right_stride
        ptrdiff_t rows, terms, width

    void add_matrix_product_at(int level, const Product* product, bint upper)


def add_product(
    double[:, ::view.contiguous] result,
    const double[:, :] left,
    const double[:, ::view.contiguous] right,
    bint upper,
):
    cdef Py_ssize_t terms = right.shape[0], width = right.shape[1], cell = sizeof(double)
    cdef int level = simd_level()
    if left.shape[0] != result.shape[0] or left.shape[1] != terms or result.shape[1] != width:
        raise ValueError("the matrices do not fit each other")
    cdef Product product = Product(
        sums=&result[0, 0], left=&left[0, 0], right=&right[0, 0],
        sums_stride=result.strides[0] // cell, right_stride=right.strides[0] // cell,
        left_stride=left.strides[0] // cell, left_step=left.strides[1] // cell,
        rows=left.shape[0], terms=terms, width=width,
    )
    with nogil:
        add_matrix_product_at(level, &product, upper)


def add_sparse_product(double[:, ::1] result, left, const double[:, ::1] right):
    cdef const Py_ssize_t[::1] starts = left.starts
    cdef const int32_t[::1] columns = left.columns
    cdef const double[::1] values = left.values
    cdef Py_ssize_t row, entry, term, column
    cdef double value
    if left.shape != (result.shape[0], right.shape[0]) or result.shape[1] != right.shape[1]:
        raise ValueError("the matrices do not fit each other")
    with nogil:
        for row in range(result.shape[0]):
            for entry in range(starts[row], starts[row + 1]):
                term, value = columns[entry], values[entry]
                for column in range(right.shape[1]):
                    result[row, column] += value * right[term, column]
