cimport cython

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.c45.order cimport RowSorter
from wekalike_plugins.common.c45.router cimport Router
from wekalike_plugins.common.c45.sample cimport Group, Member, Test
from wekalike_plugins.common.c45.tally cimport Summary, Tally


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

    cdef int tabulate(
        self, Group* group, const Test* test, bint as_rated, bint sorts
    ) except -1 nogil
    cdef void _subtract_first_side(self, const Member* first, Py_ssize_t count) noexcept nogil
