"""Entropies in bits, as WEKA rounds them. A table has a row of class weights for each branch."""

cdef double x_log_x(double weight) noexcept nogil
cdef double class_entropy(
    const double* table, Py_ssize_t branches, Py_ssize_t classes
) noexcept nogil
cdef double branch_entropy(
    const double* table, Py_ssize_t branches, Py_ssize_t classes
) noexcept nogil


cdef inline double entropy(const double* weights, Py_ssize_t classes) noexcept nogil:
    return class_entropy(weights, 1, classes)
