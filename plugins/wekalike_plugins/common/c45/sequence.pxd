cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.presort cimport Presorter
from wekalike_plugins.common.c45.sample cimport Group, Listed, Sample
from wekalike_plugins.common.c45.tally cimport Tally
from wekalike_plugins.common.ranks.columns cimport Column


cdef enum:
    BATCH = 4


cdef struct Portion:  # weight of one class at one rank: a member, or several together
    double weight
    uint32_t rank
    int32_t label  # among the classes of the group


cdef struct Sequence:  # the members that have a value for one attribute, in order of rank
    const Portion* portions
    Py_ssize_t length
    Py_ssize_t member_count  # for a numeric attribute
    double weight
    const double* class_weights
    bint is_complete  # no member misses the attribute


@cython.final
cdef class Sequencer(Workspace):
    cdef Presorter presorter
    # The group that is being rated. Its classes are numbered from 0, in order.
    cdef const Group* _group
    cdef Py_ssize_t class_count
    cdef double weight
    cdef const double* class_weights

    cdef Sample _sample
    cdef Tally _tally
    cdef int32_t* _numbers  # by declared class
    cdef int32_t* _rows
    cdef Portion* _by_member
    cdef Portion* _portions
    cdef Listed* _list
    cdef double* _cells
    cdef double* _known_weights
    # Small histograms are filled several at once. These are the attributes that `_cells` holds.
    cdef Py_ssize_t[BATCH] _batch
    cdef Py_ssize_t _next_in_batch

    cdef int start(self, Group* group) except -1 nogil
    cdef Sequence sequence(self, Py_ssize_t attribute) noexcept nogil
    cdef bint _takes_histogram(self, Py_ssize_t attribute) noexcept nogil
    cdef Py_ssize_t _cell_count(self, Py_ssize_t attribute) noexcept nogil
    cdef const double* _histogram(self, Py_ssize_t attribute) noexcept nogil
    cdef void _fill_one(self, const Column* column) noexcept nogil
    cdef void _fill_batch(self) noexcept nogil
    cdef Py_ssize_t _from_histogram(self, const Column* column, const double* cells) noexcept nogil
    cdef Py_ssize_t _from_list(
        self, const Listed* listed, Py_ssize_t length, uint32_t zero_rank
    ) noexcept nogil
    cdef Py_ssize_t _count_missing(self, const Column* column) noexcept nogil
