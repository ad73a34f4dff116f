cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike_plugins.classifiers.trees._c45.router cimport Router
from wekalike_plugins.classifiers.trees._c45.sample cimport Group, Member, Sample, Test, Workspace
from wekalike_plugins.classifiers.trees._c45.tally cimport Summary, Tally


@cython.final
cdef class RowSorter(Workspace):
    cdef Sample _sample
    cdef int32_t* _rows
    cdef int32_t* _order
    cdef uint32_t* _keys
    cdef Member* _unsorted

    cdef void sort(self, Group* group, Py_ssize_t first, Py_ssize_t end) noexcept nogil


@cython.final
cdef class Tabulator(Workspace):
    # What `tabulate` has found: the whole table, its class weights, and each branch's row.
    cdef Summary summary
    cdef Tally classes
    cdef Summary* branches

    cdef Router router
    cdef RowSorter sorter
    cdef Py_ssize_t _width
    cdef Tally _row
    cdef Member* _arranged

    cdef void tabulate(
        self, Group* group, const Test* test, bint as_rated, bint sorts
    ) noexcept nogil
    cdef void _subtract_first_side(self, const Member* first, Py_ssize_t count) noexcept nogil
