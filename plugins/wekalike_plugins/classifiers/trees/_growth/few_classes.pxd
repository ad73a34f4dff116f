cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.candidates cimport Candidates
from wekalike_plugins.classifiers.trees._growth.packed_rows cimport NodeRows
from wekalike_plugins.classifiers.trees._growth.splitter cimport Feature
from wekalike_plugins.common.ranks.columns cimport Column

cdef enum:
    FEW_CLASSES = 4
    CLASS_BITS = 16  # of each class's weight in a pack
    MAPPED_RANKS = 64 * 64  # a word of bits for each bit of one word
    MOST_PACKED_BINS = 256


cdef inline bint has_few_classes(const Column* column, const NodeRows* node) noexcept nogil:
    if node.classes > FEW_CLASSES or node.weight >> CLASS_BITS or not column.narrow:
        return False
    return column.size <= MAPPED_RANKS


cdef struct Histogram:  # Rank 0 has bin 0 to itself, and each other bin takes 2**shift ranks.
    Feature feature  # the attribute whose ranks are binned
    int shift
    Py_ssize_t bins  # in use
    int64_t bound  # the greatest of `bounds`
    uint64_t[MOST_PACKED_BINS + 2] lefts  # the pack of a bin and all below it
    int64_t[MOST_PACKED_BINS + 2] bounds  # on the score of a cut in a bin or at its edges


@cython.final
cdef class FewClassesSearch(Workspace):
    cdef const Column* columns  # by attribute
    cdef Candidates* candidates  # the splitter's, with the node
    cdef bint is_packed  # whether the next two are those of that node
    cdef uint64_t* packs  # by row: its weight, in the bits of its class
    cdef uint64_t totals  # the sum of the packs

    cdef uint32_t* listed_ranks  # of the rows being scanned; then each distinct rank once
    cdef uint64_t* listed_packs  # of those rows; then the sum up to each rank
    cdef Py_ssize_t listed_count
    cdef int64_t* scores  # of the cut above each distinct rank
    cdef Histogram* unpruned  # those with a bin that may hold a candidate
    cdef Py_ssize_t unpruned_count, unpruned_capacity
    # All zeros between scans:
    cdef uint64_t* cells  # by rank, or by slot
    cdef uint64_t[64] used  # a bit for each rank that has rows

    cdef int evaluate(self, Feature feature) except -1 nogil
    cdef int search_unpruned(self) except -1 nogil

    cdef void _pack(self) noexcept nogil
    cdef void _list(self, const Column* column, uint32_t low, uint32_t high) noexcept nogil
    cdef void _fill(self, Histogram* histogram, const Column* column) noexcept nogil
    cdef int _scan(self, Feature feature, uint64_t below, uint64_t zeros) except -1 nogil
    cdef inline Py_ssize_t _accumulate_many(self, uint64_t below, uint64_t zeros) noexcept nogil
    cdef inline Py_ssize_t _accumulate_few(self, uint64_t below, uint64_t zeros) noexcept nogil
