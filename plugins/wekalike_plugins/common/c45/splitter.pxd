cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.frequencies cimport Frequencies, Frequency, FrequencyCounter
from wekalike_plugins.common.c45.partitioner cimport Partitioner
from wekalike_plugins.common.c45.training_set cimport Subset, Test, TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column


cdef struct CandidateSplit:
    bint is_usable  # It leaves enough weight in two branches.
    double gain  # the information gain, in bits
    double ratio  # the gain ratio
    uint32_t rank  # the label that is parted from the others, or the rank below the cut
    uint32_t next_rank  # the rank above the cut


cdef struct CutScan:  # how far the search for a numeric cut has come
    const Column* column
    const Frequencies* known  # the cases to be parted
    double least  # what each side must weigh
    double gap  # values this close are not parted
    double left  # the weight below the cut
    double change  # of the terms of all cells, since the start


@cython.final
cdef class GainRatioSplitter(Workspace):
    cdef double min_weight  # C4.5's MINOBJS
    cdef bint _binary_splits, _mdl_correction  # see `SplitSettings`
    cdef TrainingSet _training
    cdef const double[::1] _gaps  # by attribute: values this close are not parted
    cdef FrequencyCounter _counter
    cdef CandidateSplit* _candidates  # by attribute
    cdef bint* _is_averaged  # by attribute: whether it counts for the average gain
    cdef Py_ssize_t _work_done  # since the last look for Ctrl-C
    # Replaces weights by their terms, at the widest vector level.
    cdef void (*_to_terms)(double* weights, Py_ssize_t count) noexcept nogil

    # A *term* is x ln x.
    cdef double _node_term  # of the node's weight
    cdef double* _node_class_terms  # by class, of its weight in the node
    cdef double* _known_class_terms  # likewise, among the cases that have a value
    cdef double* _left_weights  # by class
    cdef double* _cell_terms  # by class
    cdef double* _cells  # pairs: a class's weight below a cut or with a label, and its rest
    cdef double* _sides  # pairs: the weight below a cut or with a label, and the rest
    cdef int32_t* _ends  # by pair of sides: the last of the cells that make it up
    cdef int32_t* _cell_labels  # by pair of cells: its class
    cdef uint32_t* _side_ranks  # by pair of sides: its label
    cdef int32_t* _cell_of_class  # by class: its latest pair of cells
    cdef int32_t* _places  # by case of a parent: its place in a child, or -1

    cdef int find_test(self, Subset* subset, Test* test) except -1 nogil
    cdef int inherit_lists(
        self, Partitioner partitioner, const Subset* parent, Subset* child, Py_ssize_t branch
    ) except -1 nogil
    cdef int filter_lists(
        self, const Subset* parent, Subset* child, const int32_t* places
    ) except -1 nogil
    cdef Test _test_for(self, Py_ssize_t attribute) noexcept nogil
    cdef CandidateSplit _evaluate_cuts(
        self, Py_ssize_t attribute, const Frequencies* known
    ) noexcept nogil
    cdef Py_ssize_t _list_cuts(
        self, CutScan* scan, const Frequency* entries, Py_ssize_t count
    ) noexcept nogil
    cdef void _sum_changes(
        self, CutScan* scan, const Frequency* entries, Py_ssize_t count
    ) noexcept nogil
    cdef CandidateSplit _evaluate_each_label(
        self, const Column* column, const Frequencies* known
    ) noexcept nogil
    cdef CandidateSplit _evaluate_one_label(self, const Frequencies* known) noexcept nogil
    cdef Py_ssize_t _list_labels(self, const Frequencies* known) noexcept nogil
    cdef const double* _class_terms(self, const Frequencies* known) noexcept nogil
    cdef double _gain(self, const Frequencies* known, double information) noexcept nogil
    cdef double _ratio(
        self, const Frequencies* known, double gain, double side_terms
    ) noexcept nogil
