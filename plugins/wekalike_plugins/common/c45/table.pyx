"""The weights of a node's branches and classes, summed in WEKA's order.

The order cannot change which test is chosen. With missing values or fractional weights it does
change the last bit of a probability, and so the ties behind an ROC area.
"""

cimport cython

from wekalike.native.memory cimport Workspace
from wekalike.native.tolerant cimport about_equal, clearly_greater
from wekalike_plugins.common.c45.order cimport RowSorter
from wekalike_plugins.common.c45.router cimport Router
from wekalike_plugins.common.c45.sample cimport Group, Member, Sample, Test
from wekalike_plugins.common.c45.tally cimport Summary, Tally
from wekalike_plugins.common.tree.nodes cimport AT_MOST, ONE_LABEL


@cython.final
cdef class Tabulator(Workspace):
    def __init__(self, Sample sample, Router router):
        self.classes = Tally(sample.class_count)
        self.branches = <Summary*>self.allocate(sample.most_branches, sizeof(Summary))
        self.router = router
        self.sorter = RowSorter(sample, sample.row_count)
        self._width = sample.width
        self._row = Tally(sample.class_count)
        self._arranged = <Member*>self.allocate(sample.row_count, sizeof(Member))

    cdef int tabulate(
        self, Group* group, const Test* test, bint as_rated, bint sorts
    ) except -1 nogil:
        """Sum the table of a test, and leave the router ready to divide the group by its shares.

        Known values count first, in the order that they had when the attribute was rated; then
        the missing ones, in their final order. Without `sorts`, both are the order at hand.
        A table that is not `as_rated` is one that WEKA sums again after raising a subtree.
        """
        cdef Py_ssize_t place, branch, first_count
        cdef Member* known = self._arranged
        cdef Member* missing
        cdef double known_weight, proportion
        if sorts:
            self.sorter.sort(group, 0, test.attribute + 1)
        self.router.route(test, group.members, group.count)
        self.router.arrange(group.members, group.count, known)
        missing = known + group.count - self.router.missing_count
        if self.router.missing_count == 0:
            self.classes.add_members(group.members, group.count)
        for place in range(group.count if self.router.missing_count else 0):
            if self.router.branches[place] < self.router.branch_count:
                self.classes.add(group.members[place].label, group.members[place].weight)
        first_count = self.router.counts[0]
        if as_rated and test.kind == AT_MOST:
            self.classes.total = _weight_of(known, first_count) + _weight_of(
                known + first_count, missing - known - first_count
            )
        known_weight = self.classes.total

        if sorts:
            self.sorter.sort(group, test.attribute + 1, self._width)
            self.router.route(test, group.members, group.count)
            _copy_missing(self.router, group, missing)
        for branch in range(self.router.branch_count):
            if as_rated and test.kind == ONE_LABEL and branch == 1:
                self._subtract_first_side(self._arranged, first_count)
            else:
                self._row.add_members(known, self.router.counts[branch])
            known += self.router.counts[branch]
            proportion = self._row.total / known_weight
            if about_equal(known_weight, 0):
                proportion = 1.0 / self.router.branch_count
            for place in range(self.router.missing_count if proportion != 0 else 0):
                self._row.add(missing[place].label, proportion * missing[place].weight)
            self.branches[branch] = self._row.close()
        self.classes.add_members(missing, self.router.missing_count)
        self.summary = self.classes.close()
        for branch in range(self.router.branch_count):
            self.router.shares[branch] = self.branches[branch].weight / self.summary.weight
            if not clearly_greater(self.branches[branch].weight, 0):
                self.branches[branch].majority = self.summary.majority
        return 0

    cdef void _subtract_first_side(self, const Member* first, Py_ssize_t count) noexcept nogil:
        """Start the row as what the known values leave without the first side."""
        cdef double first_weight = self._row.summarise(first, count).weight
        cdef double known_weight = self.classes.total
        cdef Py_ssize_t index
        self.classes.close()
        for index in range(self.classes.size):
            self._row.add(self.classes.labels[index], self.classes.weights[index])
            self.classes.add(self.classes.labels[index], self.classes.weights[index])
        for index in range(self._row.size):
            self._row.add(self._row.labels[index], -self._row.weights[index])
        self.classes.total = known_weight
        self._row.total = known_weight - first_weight


cdef double _weight_of(const Member* members, Py_ssize_t count) noexcept nogil:
    cdef double weight = 0
    cdef Py_ssize_t place
    for place in range(count):
        weight += members[place].weight
    return weight


cdef void _copy_missing(Router router, const Group* group, Member* target) noexcept nogil:
    cdef Py_ssize_t place
    for place in range(group.count):
        if router.branches[place] == router.branch_count:
            target[0] = group.members[place]
            target += 1
