"""The state that growing, pruning and finishing share."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from wekalike.native.memory cimport reserve
from wekalike_plugins.common.c45.class_counts cimport ClassCounts
from wekalike_plugins.common.c45.partitioner cimport Partitioner
from wekalike_plugins.common.c45.training_set cimport (
    Subset,
    SubsetStack,
    Test,
    TrainingSet,
    release,
)
from wekalike_plugins.common.tree.builder cimport TreeBuilder
from wekalike_plugins.common.tree.nodes cimport branch_count


@cython.final
cdef class WorkingTree:
    """A tree on the given rows of a data set, or on all. Its thresholds are still ranks."""

    def __init__(self, data, growing_rows=None):
        self.training = TrainingSet(data)
        self.partitioner = Partitioner(self.training)
        self.class_counts = ClassCounts(self.training.class_count)
        self.builder = TreeBuilder()
        self.growing_rows = growing_rows
        reserve(&self.infos, &self._info_capacity, 1, sizeof(NodeInfo))
        memset(self.infos, 0, sizeof(NodeInfo))

    def __dealloc__(self):
        free(self.infos)

    cdef Py_ssize_t split(self, Py_ssize_t node, Test test) except -1 nogil:
        """Give the node new leaves, and return the first."""
        cdef Py_ssize_t first = self.builder.split(node, test.kind, test.attribute, test.limit)
        reserve(&self.infos, &self._info_capacity, self.builder.node_count, sizeof(NodeInfo))
        memset(self.infos + first, 0, (self.builder.node_count - first) * sizeof(NodeInfo))
        self.infos[node].test = test
        return first

    cdef Py_ssize_t child_count(self, Py_ssize_t node) noexcept nogil:
        return branch_count(self.builder.nodes[node].kind, self.builder.nodes[node].threshold)

    cdef double errors_of_children(self, Py_ssize_t node) noexcept nogil:
        cdef Py_ssize_t first = self.builder.nodes[node].first_child, child
        cdef double errors = 0
        for child in range(first, first + self.child_count(node)):
            errors += self.infos[child].errors_below
        return errors


@cython.final
cdef class NodeStack:
    """Nodes that wait for a visit from the top down, with their rows."""

    def __init__(self, WorkingTree tree, root_rows):
        self.stack = SubsetStack()
        tree.training.fill(self.push(0, 1), root_rows)

    def __dealloc__(self):
        release(&self.subset)
        free(self._nodes)

    cdef Subset* push(self, Py_ssize_t first_node, Py_ssize_t count) except NULL nogil:
        """Add neighbouring nodes, and return their subsets for the caller to fill."""
        cdef Py_ssize_t index
        reserve(&self._nodes, &self._capacity, self.stack.size + count, sizeof(Py_ssize_t))
        for index in range(count):
            self._nodes[self.stack.size + index] = first_node + index
        return self.stack.push(count)

    cdef bint pop(self) noexcept nogil:
        """Let go of the node in hand, and take the next. Return whether there is one."""
        release(&self.subset)
        if self.stack.size == 0:
            return False
        self.stack.size -= 1
        self.node = self._nodes[self.stack.size]
        self.subset = self.stack.subsets[self.stack.size]
        return True
