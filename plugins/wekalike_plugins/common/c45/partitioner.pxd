cimport cython
from libc.stdint cimport int32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.training_set cimport Case, Subset, Test, TrainingSet
from wekalike_plugins.common.tree.nodes cimport Neighbours


@cython.final
cdef class Partitioner(Workspace):
    cdef TrainingSet training
    # What `route` has found. The cases that miss the attribute count as one more branch.
    cdef Py_ssize_t branch_count, missing_count
    cdef int32_t* branches  # by case
    cdef Py_ssize_t* counts  # by branch
    cdef double* shares  # by branch; `set_shares` or the caller sets them

    cdef Py_ssize_t* _cursors  # by branch: where its next case goes
    cdef int32_t* _sharing  # the branches that get a share of the missing cases

    cdef void route(self, const Test* test, const Case* cases, Py_ssize_t count) noexcept nogil
    cdef Neighbours neighbours(self, const Test* test, const Subset* subset) noexcept nogil
    cdef void set_shares(
        self, const Case* cases, Py_ssize_t count, const double* earlier=*
    ) noexcept nogil
    cdef void arrange(self, const Case* cases, Py_ssize_t count, Case* target) noexcept nogil
    cdef int partition(self, const Subset* parent, Subset* children) except -1 nogil
    cdef int split(self, const Test* test, const Subset* parent, Subset* children) except -1 nogil
    cdef void places_in_branch(
        self, Py_ssize_t branch, Py_ssize_t count, int32_t* places
    ) noexcept nogil
