cimport cython

from wekalike_plugins.classifiers.trees._c45.sample cimport Sample, Test


@cython.final
cdef class Thresholds:
    cdef Sample _sample
    cdef bint _keeps_midpoints
    cdef dict _presence, _zeros  # by attribute

    cdef double of(self, const Test* test) except? -1
    cdef bytearray _ranks_present(self, Py_ssize_t attribute)
    cdef double _first_zero(self, Py_ssize_t attribute, Py_ssize_t zero_rank) except? -1
