"""The base of splitters, which hold a tree's rows, find a node's best split, and apply it."""

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.moments cimport no_moments


cdef class Splitter(Workspace):
    """The root's rows are the range from 0. Nodes must be entered depth first, in order."""

    def __init__(self, Sample sample):
        self.sample = sample

    def __dealloc__(self):
        free_split(&self.best)

    cdef int start(self) except -1 nogil:
        """Turn to a new tree, which has the rows of the sample's selected bag."""
        with gil:
            raise NotImplementedError()

    cdef int enter(self, Range node, const ClassWeight* weights, Py_ssize_t count) except -1 nogil:
        """Turn to a node, which was handed these class weights."""
        self.node = node
        self.best.gain = 0
        return 0

    cdef Moments moments(self) noexcept nogil:
        """Those of the node's rows, if the class is numeric."""
        return no_moments()

    cdef int evaluate(self, const Feature* features, Py_ssize_t count) except -1 nogil:
        with gil:
            raise NotImplementedError()

    cdef bint has_gain(self) except -1 nogil:
        """Whether any attribute evaluated in this node gains clearly more than nothing."""
        return self.best.gain > 0

    cdef int apply_split(self) except -1 nogil:
        """Complete `best`, and partition the node's rows among its branches."""
        with gil:
            raise NotImplementedError()
