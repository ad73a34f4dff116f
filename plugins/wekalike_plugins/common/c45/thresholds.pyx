"""The number that a finished test shows and compares with."""

cimport cython
from libc.stdint cimport uint32_t

from wekalike_plugins.common.c45.order cimport RowSorter
from wekalike_plugins.common.c45.training_set cimport Test, TrainingSet
from wekalike_plugins.common.ranks.columns cimport value_of
from wekalike_plugins.common.tree.nodes cimport AT_MOST


@cython.final
cdef class Thresholds:
    """Lowers a midpoint to the nearest value in any row of the data, not only of the node."""

    def __init__(self, TrainingSet training, bint keeps_midpoints, bint after_search=False):
        """`after_search` is for PART, where evaluating the root reorders the very rows searched."""
        self._training = training
        self._keeps_midpoints = keeps_midpoints
        self._after_search = after_search
        self._presence = {}
        self._zeros = {}

    cdef double of(self, const Test* test) except? -1:
        if test.kind != AT_MOST:
            return test.limit
        if self._keeps_midpoints:
            return test.midpoint
        if test.attribute not in self._presence:
            self._presence[test.attribute] = self._training.ranks_present(test.attribute)
        cdef bytearray present = self._presence[test.attribute]
        cdef uint32_t rank = <uint32_t>test.limit
        while not present[rank]:
            rank -= 1
        cdef double value = value_of(&self._training.columns[test.attribute], rank)
        return value if value != 0 else self._first_zero(test.attribute)

    cdef double _first_zero(self, Py_ssize_t attribute) except? -1:
        """0 or -0, whichever comes first in the rows."""
        if not self._training.may_have_negative_zero(attribute):
            return 0
        cdef RowSorter sorter
        if attribute not in self._zeros:
            cells = self._training.data.column(attribute)
            if self._after_search:
                if self._searched_order is None:
                    sorter = RowSorter(self._training, self._training.row_count)
                    self._searched_order = sorter.reordered(None)
                cells = cells[self._searched_order]
            self._zeros[attribute] = cells[cells == 0][0]
        return self._zeros[attribute]
