cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.router cimport Router
from wekalike_plugins.common.c45.sample cimport Group, Sample, Test
from wekalike_plugins.common.c45.sequence cimport Portion, Sequence, Sequencer
from wekalike_plugins.common.ranks.columns cimport Column


cdef struct Rating:
    bint is_usable
    double gain
    double ratio
    uint32_t rank  # the label that is parted from the others, or the rank below the cut
    uint32_t next_rank  # the rank above the cut


cdef struct Scan:  # how far the search for a numeric cut has come
    const Column* column
    const Sequence* known
    double least  # what each side must weigh
    double gap  # values this close are not parted
    double left  # the weight below the cut
    double change  # of the terms of all cells, since the start


@cython.final
cdef class Chooser(Workspace):
    cdef double least_weight
    cdef bint _two_way_labels, _penalises_cuts
    cdef Sample _sample
    cdef const double[::1] _gaps  # by attribute
    cdef Sequencer _sequencer
    cdef Rating* _ratings  # by attribute
    cdef bint* _is_averaged  # by attribute
    cdef Py_ssize_t _work_done
    cdef void (*_to_terms)(double* weights, Py_ssize_t count) noexcept nogil

    # A *term* is x ln x. Cells and sides are pairs: a weight, and the rest of its class or node.
    cdef double _node_term
    cdef double* _node_class_terms
    cdef double* _known_class_terms
    cdef double* _left_weights  # by class
    cdef double* _cell_terms  # by class
    cdef double* _cells
    cdef double* _sides
    cdef int32_t* _ends  # by pair of sides: the last of the cells that make it up
    cdef int32_t* _cell_labels
    cdef uint32_t* _side_ranks
    cdef int32_t* _cell_of_class
    cdef int32_t* _places

    cdef int choose(self, Group* group, Test* test) except -1 nogil
    cdef int hand_down(
        self, Router router, const Group* parent, Group* child, Py_ssize_t branch
    ) except -1 nogil
    cdef int hand_down_to(
        self, const Group* parent, Group* child, const int32_t* places
    ) except -1 nogil
    cdef Test _test_for(self, Py_ssize_t attribute) noexcept nogil
    cdef Rating _rate_cuts(self, Py_ssize_t attribute, const Sequence* known) noexcept nogil
    cdef Py_ssize_t _list_cuts(
        self, Scan* scan, const Portion* portions, Py_ssize_t count
    ) noexcept nogil
    cdef void _sum_changes(
        self, Scan* scan, const Portion* portions, Py_ssize_t count
    ) noexcept nogil
    cdef Rating _rate_each_label(self, const Column* column, const Sequence* known) noexcept nogil
    cdef Rating _rate_one_label(self, const Sequence* known) noexcept nogil
    cdef Py_ssize_t _list_labels(self, const Sequence* known) noexcept nogil
    cdef const double* _class_terms(self, const Sequence* known) noexcept nogil
    cdef double _gain(self, const Sequence* known, double information) noexcept nogil
    cdef double _ratio(self, const Sequence* known, double gain, double side_terms) noexcept nogil
