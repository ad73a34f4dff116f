cimport cython

from wekalike_plugins.common.c45.training_set cimport Test, TrainingSet


@cython.final
cdef class Thresholds:
    cdef TrainingSet _training
    cdef bint _keeps_midpoints, _after_search  # see `__init__`
    cdef dict _presence, _zeros  # by attribute: the ranks that occur, and the first of 0 and -0
    cdef object _searched_order  # the rows as the root's search leaves them, once it is needed

    cdef double of(self, const Test* test) except? -1
    cdef double _first_zero(self, Py_ssize_t attribute) except? -1
