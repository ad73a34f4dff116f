cimport cython
from libc.stdint cimport int32_t, uint64_t

from wekalike.native.memory cimport Workspace
from wekalike.native.tolerant cimport about_equal, clearly_less
from wekalike_plugins.common.c45.sample cimport Member


cdef struct Summary:
    double weight
    double errors  # the weight outside the majority class
    int32_t majority


@cython.final
cdef class Tally(Workspace):
    # What `close` has found: the classes that were added to, in order, and their weights.
    cdef int32_t* labels
    cdef double* weights
    cdef Py_ssize_t size

    cdef double total
    cdef double* _sums  # by class
    cdef uint64_t* _marks  # a bit per class
    cdef Py_ssize_t _words

    cdef inline void add(self, int32_t label, double weight) noexcept nogil:
        self._sums[label] += weight
        self._marks[label >> 6] |= 1ULL << (label & 63)
        self.total += weight

    cdef void add_members(self, const Member* members, Py_ssize_t count) noexcept nogil
    cdef Summary close(self) noexcept nogil
    cdef Summary summarise(self, const Member* members, Py_ssize_t count) noexcept nogil
    cdef double entropy(self, double weight) noexcept nogil


cdef inline bint is_settled(Summary summary, double least_weight) noexcept nogil:
    """Whether a node is too light or too pure for its attributes to be rated."""
    return clearly_less(summary.weight, 2 * least_weight) or about_equal(summary.errors, 0)
