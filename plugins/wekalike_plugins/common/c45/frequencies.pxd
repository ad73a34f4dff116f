cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.class_counts cimport ClassCounts
from wekalike_plugins.common.c45.presort cimport Presorter
from wekalike_plugins.common.c45.training_set cimport SortedCase, Subset, TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column


cdef enum:
    BATCH = 4  # histograms that are filled in one pass


cdef struct Frequency:  # weight of one class at one rank: a case, or several together
    double weight
    uint32_t rank
    int32_t label  # among the classes of the subset


cdef struct Frequencies:  # the cases that have a value for one attribute, in order of rank
    const Frequency* entries
    Py_ssize_t length  # of `entries`
    Py_ssize_t case_count  # for a numeric attribute
    double weight
    const double* class_weights  # by class of the subset
    bint is_complete  # no case misses the attribute


@cython.final
cdef class FrequencyCounter(Workspace):
    cdef Presorter presorter
    # The subset that is being evaluated. Its classes are numbered from 0, in order.
    cdef const Subset* _subset
    cdef Py_ssize_t class_count
    cdef double weight
    cdef const double* class_weights

    cdef TrainingSet _training
    cdef ClassCounts _class_counts
    cdef int32_t* _numbers  # by declared class
    cdef int32_t* _rows  # by case: its row in the table
    cdef Frequency* _by_case  # the weight and class of each, without a rank
    cdef Frequency* _entries  # of the latest result
    cdef SortedCase* _list  # for a subset without presorted lists
    cdef double* _cells  # histograms, by rank and class
    cdef double* _known_weights  # by class, without the cases that miss the attribute
    # Small histograms are filled several at once. These are the attributes that `_cells` holds.
    cdef Py_ssize_t[BATCH] _batch
    cdef Py_ssize_t _next_in_batch  # BATCH if none is left

    cdef int start(self, Subset* subset) except -1 nogil
    cdef Frequencies frequencies(self, Py_ssize_t attribute) noexcept nogil
    cdef bint _takes_histogram(self, Py_ssize_t attribute) noexcept nogil
    cdef Py_ssize_t _cell_count(self, Py_ssize_t attribute) noexcept nogil
    cdef const double* _histogram(self, Py_ssize_t attribute) noexcept nogil
    cdef void _fill_one(self, const Column* column) noexcept nogil
    cdef void _fill_batch(self) noexcept nogil
    cdef Py_ssize_t _from_histogram(self, const Column* column, const double* cells) noexcept nogil
    cdef Py_ssize_t _from_list(
        self, const SortedCase* listed, Py_ssize_t length, uint32_t zero_rank
    ) noexcept nogil
    cdef Py_ssize_t _count_missing(self, const Column* column) noexcept nogil
