cimport cython
from libc.stdint cimport int32_t, uint64_t

from wekalike.native.memory cimport Workspace
from wekalike.native.tolerant cimport about_equal, clearly_less
from wekalike_plugins.common.c45.training_set cimport Case


cdef struct ClassSummary:
    double weight
    double errors  # the weight outside the majority class
    int32_t majority  # the heaviest class


@cython.final
cdef class ClassCounts(Workspace):
    # What `close` has found: the classes that were added to, in order, and their weights.
    cdef int32_t* labels
    cdef double* weights
    cdef Py_ssize_t size

    cdef double total  # of the additions since the last `close`
    cdef double* _sums  # by class
    cdef uint64_t* _marks  # a bit per class that was added to
    cdef Py_ssize_t _words  # the length of `_marks`

    cdef inline void add(self, int32_t label, double weight) noexcept nogil:
        self._sums[label] += weight
        self._marks[label >> 6] |= 1ULL << (label & 63)
        self.total += weight

    cdef void add_cases(self, const Case* cases, Py_ssize_t count) noexcept nogil
    cdef ClassSummary close(self) noexcept nogil
    cdef ClassSummary summarise(self, const Case* cases, Py_ssize_t count) noexcept nogil
    cdef double entropy(self, double weight) noexcept nogil


cdef inline bint must_be_leaf(ClassSummary summary, double min_weight) noexcept nogil:
    """Whether a node is too light or too pure for its attributes to be evaluated."""
    return clearly_less(summary.weight, 2 * min_weight) or about_equal(summary.errors, 0)
