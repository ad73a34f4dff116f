cimport cython

from wekalike_plugins.common.c45.sample cimport Sample, Test


@cython.final
cdef class Thresholds:
    cdef Sample _sample
    cdef bint _keeps_midpoints, _after_rating
    cdef dict _presence, _zeros  # by attribute
    cdef object _rated_order

    cdef double of(self, const Test* test) except? -1
    cdef double _first_zero(self, Py_ssize_t attribute) except? -1
