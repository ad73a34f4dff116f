"""What held-out rows do to a grown tree: REPTree prunes and refits, RandomTree only refits."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from wekalike.native.memory cimport Workspace, reserve
from wekalike_plugins.classifiers.trees._growth.grower cimport Grower, Spread, rows_of, spread_of
from wekalike_plugins.classifiers.trees._growth.moments cimport (
    Moments,
    add_target,
    no_moments,
    sum_of,
)
from wekalike_plugins.classifiers.trees._growth.row_stack cimport RowStack
from wekalike_plugins.classifiers.trees._growth.sample cimport Row, Sample
from wekalike_plugins.classifiers.trees._growth.splitter cimport (
    Range,
    Split,
    free_split,
    size_split,
)
from wekalike_plugins.common.ranks.columns cimport Column
from wekalike_plugins.common.tree.builder cimport ClassWeight, Node, TreeBuilder
from wekalike_plugins.common.tree.nodes cimport BELOW, EMPTY, LEAF, branch_count, is_split


cdef struct StackRecord:  # a node that is yet to be visited
    Py_ssize_t node
    Py_ssize_t parent
    Range rows  # the held-out rows that reach it


cdef class _Descent(Workspace):
    """Sends rows down the tree, and shows each node those that reach it, in their order."""

    cdef Grower grower
    cdef TreeBuilder builder
    cdef Sample sample  # the held-out rows
    cdef RowStack stack
    cdef Split split  # the test of the node being visited
    cdef StackRecord* pending  # the last is visited next
    cdef Py_ssize_t pending_capacity
    cdef double* class_weights  # of the rows at the node
    cdef Moments moments  # of the same rows

    def __init__(self, Grower grower, held_out):
        self.grower = grower
        self.builder = grower.builder
        self.sample = Sample(held_out)
        self.stack = RowStack(self.sample)
        self.class_weights = <double*>self.allocate(self.sample.class_count, sizeof(double))

    def __dealloc__(self):
        free(self.pending)
        free_split(&self.split)

    cdef int visit(self, const StackRecord* at) except -1 nogil:
        return 0

    cdef int set_shares(self, const StackRecord* at) except -1 nogil:
        """Set the shares of a test's children, or make it a leaf. Its rows have been routed."""
        return 0

    cdef int run(self) except -1 nogil:
        cdef Py_ssize_t count = 1, branch, first_child
        cdef StackRecord at = StackRecord(
            node=0, parent=0, rows=Range(start=0, count=self.sample.size)
        )
        cdef const Node* node
        cdef const Node* children
        self.stack.refill()
        while count:
            count -= 1
            node = &self.builder.nodes[at.node]
            self._add_up(at.rows)
            self.visit(&at)
            if is_split(node.kind):
                size_split(&self.split, &self.sample.columns[node.attribute], 0)
                self.split.feature.attribute = node.attribute
                self.split.threshold = node.threshold
                self.stack.route(at.rows, NULL, &self.split, 0)
                if node.kind == BELOW:
                    self._narrow_neighbours(&at)
                self.set_shares(&at)
            if is_split(node.kind):
                first_child = node.first_child
                children = self.builder.nodes + first_child
                for branch in range(self.split.branch_count):
                    self.split.branches[branch].share = children[branch].share
                self.stack.partition(&self.split)
                reserve(
                    &self.pending,
                    &self.pending_capacity,
                    count + self.split.branch_count,
                    sizeof(StackRecord),
                )
                for branch in range(self.split.branch_count - 1, -1, -1):
                    self.pending[count] = StackRecord(
                        node=first_child + branch,
                        parent=at.node,
                        rows=self.split.branches[branch].rows,
                    )
                    count += 1
            if count:
                at = self.pending[count - 1]
        return 0

    cdef void _narrow_neighbours(self, const StackRecord* at) noexcept nogil:
        """The printed threshold must part the routed rows too as the true one does."""
        cdef Node* node = &self.builder.nodes[at.node]
        cdef const Column* column = &self.sample.columns[node.attribute]
        cdef double value, below = node.neighbours.below, above = node.neighbours.above
        cdef Py_ssize_t place
        for place in range(at.rows.count):
            if self.stack.routes[place] < 2:
                value = self.sample.value(column, self.stack.routed[place].row)
                if (value > below) & (value < above):
                    if self.stack.routes[place]:
                        above = value
                    else:
                        below = value
        node.neighbours.below, node.neighbours.above = below, above

    cdef double _squared_error(self, Range span, double mean) noexcept nogil:
        cdef const Row* rows = self.stack.rows + span.start
        cdef Py_ssize_t place
        cdef double error = 0
        for place in range(span.count):
            error += _square(mean - rows[place].target) * rows[place].weight
        return error

    cdef void _add_up(self, Range span) noexcept nogil:
        cdef const Row* rows = self.stack.rows + span.start
        cdef Py_ssize_t place
        self.moments = no_moments()
        memset(self.class_weights, 0, self.sample.class_count * sizeof(double))
        for place in range(span.count):
            add_target(&self.moments, rows[place].target, rows[place].weight)
            if self.sample.class_count:
                self.class_weights[<Py_ssize_t>rows[place].target] += rows[place].weight


cdef inline double _square(double number) noexcept nogil:
    return number * number


cdef struct Figures:  # what REPTree prints of a leaf
    double prediction  # the class's index or the mean
    double grown_weight  # of the rows that grew the tree
    double grown_error  # the weight of their errors, or their variance
    double held_weight  # the same two for the held-out rows
    double held_error


@cython.final
cdef class _Pruner(_Descent):
    cdef double smoothing  # what each class starts with
    cdef bint prunes  # whether any rows are held out
    cdef double* grown_weights  # by class, or the one mean
    cdef double* all_weights  # by class: those and the held-out ones
    cdef double* guesses  # by node: its class or mean before the refit
    cdef double* errors  # by node: those of its guess on the held-out rows
    cdef Figures* figures  # by node

    def __init__(self, Grower grower, held_out, double smoothing):
        _Descent.__init__(self, grower, held_out)
        cdef Py_ssize_t nodes = self.builder.node_count, classes = self.sample.class_count
        self.smoothing = smoothing
        self.prunes = self.sample.size > 0
        self.grown_weights = <double*>self.allocate(classes + 1, sizeof(double))
        self.all_weights = <double*>self.allocate(classes, sizeof(double))
        self.guesses = <double*>self.allocate_zeros(nodes, sizeof(double))
        self.errors = <double*>self.allocate_zeros(nodes, sizeof(double))
        self.figures = <Figures*>self.allocate_zeros(nodes, sizeof(Figures))

    cdef int visit(self, const StackRecord* at) except -1 nogil:
        cdef Node* node = &self.builder.nodes[at.node]
        cdef const ClassWeight* entries = self.builder.entries + node.first_entry
        cdef const Row* rows = self.stack.rows + at.rows.start
        cdef Py_ssize_t classes = self.sample.class_count, place
        cdef double guess, error = 0
        memset(self.grown_weights, 0, (classes + 1) * sizeof(double))
        for place in range(node.entry_count):
            self.grown_weights[entries[place].label] = entries[place].weight
        if classes and at.node and node.entry_count == 0 and self.smoothing == 0:
            node.kind = EMPTY  # Its rows weigh nothing, so it has no probabilities of its own.
        if node.kind == EMPTY:
            guess = self.guesses[at.parent]
        else:
            guess = self._likeliest(self.grown_weights) if classes else self.grown_weights[0]
        if classes:
            for place in range(at.rows.count):
                if rows[place].target != guess:
                    error += rows[place].weight
        else:
            error = self._squared_error(at.rows, guess)
        self.guesses[at.node], self.errors[at.node] = guess, error
        if node.kind == EMPTY and self.moments.weight > 0:
            node.kind = LEAF
        return self._refit_classes(at) if classes else self._refit_mean(at)

    cdef int _refit_classes(self, const StackRecord* at) except -1 nogil:
        cdef Py_ssize_t classes = self.sample.class_count, label
        cdef Figures* figures = &self.figures[at.node]
        cdef double* both = self.all_weights
        for label in range(classes):
            both[label] = self.grown_weights[label] + self.class_weights[label]
        if self.builder.nodes[at.node].kind == EMPTY:
            label = <Py_ssize_t>self.figures[at.parent].prediction
        else:
            label = self._likeliest(both)
        figures.prediction = label
        figures.grown_weight = sum_of(self.grown_weights, classes)
        figures.grown_error = figures.grown_weight - self.grown_weights[label]
        figures.held_weight = sum_of(self.class_weights, classes)
        figures.held_error = figures.held_weight - self.class_weights[label]
        return self.builder.set_weights(at.node, NULL, both, classes)

    cdef int _refit_mean(self, const StackRecord* at) except -1 nogil:
        cdef Spread grown = self.grower.spreads[at.node]
        cdef Spread held = spread_of(self.moments.weight, self.errors[at.node])
        cdef double mean = self.grown_weights[0]
        if self.builder.nodes[at.node].kind == EMPTY:
            mean = self.figures[at.parent].prediction
        elif self.prunes and grown.weight + held.weight > 0:
            mean = (mean * grown.weight + self.moments.total) / (grown.weight + held.weight)
        self.figures[at.node] = Figures(
            prediction=mean,
            grown_weight=grown.weight,
            grown_error=grown.variance,
            held_weight=held.weight,
            held_error=held.variance,
        )
        return self.builder.set_weights(at.node, NULL, &mean, 1)

    cdef Py_ssize_t _likeliest(self, const double* weights) noexcept nogil:
        """The first class with the greatest probability; dividing can make two weights tie."""
        cdef Py_ssize_t label, best = 0
        cdef double total = 0
        for label in range(self.sample.class_count):
            total += weights[label] + self.smoothing
        for label in range(1, self.sample.class_count):
            if weights[label] > weights[best] and (
                (weights[label] + self.smoothing) / total > (weights[best] + self.smoothing) / total
            ):
                best = label
        return best

    cdef void prune(self) noexcept nogil:
        """Children first, make a leaf of each test whose branches do no better than it."""
        cdef Py_ssize_t number
        cdef Node* node
        cdef double below
        for number in range(self.builder.node_count - 1, -1, -1):
            node = &self.builder.nodes[number]
            if is_split(node.kind):
                below = sum_of(
                    self.errors + node.first_child, branch_count(node.kind, node.threshold)
                )
                if below >= self.errors[number]:
                    node.kind = LEAF
                else:
                    self.errors[number] = below


def prune(Grower grower, held_out, double smoothing):
    """Prune REPTree's tree, and add the held-out rows, if there are any, to its nodes.

    Return a row for each node of the finished tree: its prediction, then the weight and error of
    the rows that grew it, and those of the held-out rows.
    """
    cdef _Pruner pruner = _Pruner(grower, held_out, smoothing)
    with nogil:
        pruner.run()
        if pruner.prunes:
            pruner.prune()
    return rows_of(pruner.figures, sizeof(Figures) // sizeof(double), grower.builder.origins())


@cython.final
cdef class _Refitter(_Descent):
    cdef int visit(self, const StackRecord* at) except -1 nogil:
        cdef Node* node = &self.builder.nodes[at.node]
        cdef double mean = self.moments.total / self.moments.weight
        if self.moments.weight == 0:
            node.kind, node.entry_count = EMPTY, 0
            if not self.sample.class_count:
                self.grower.spreads[at.node] = spread_of(0, 0)
            return 0
        if node.kind == EMPTY:
            node.kind = LEAF
        if self.sample.class_count:
            return self.builder.set_weights(
                at.node, NULL, self.class_weights, self.sample.class_count
            )
        return self.builder.set_weights(at.node, NULL, &mean, 1)

    cdef int set_shares(self, const StackRecord* at) except -1 nogil:
        cdef Node* node = &self.builder.nodes[at.node]
        cdef Node* children = self.builder.nodes + node.first_child
        cdef Py_ssize_t branches = self.split.branch_count, branch, place
        cdef double known = 0, error
        for branch in range(branches):
            children[branch].share = 0
        for place in range(at.rows.count):
            if self.stack.routes[place] != branches:
                children[self.stack.routes[place]].share += self.stack.routed[place].weight
        for branch in range(branches):
            known += children[branch].share
        if known > 0:
            for branch in range(branches):
                children[branch].share /= known
            return 0
        node.kind = LEAF
        if not self.sample.class_count:
            error = self._squared_error(at.rows, self.moments.total / self.moments.weight)
            self.grower.spreads[at.node] = spread_of(self.moments.weight, error)
        return 0


def refit(Grower grower, held_out):
    """Replace the class weights, means and shares of RandomTree's tree by those of these rows."""
    cdef _Refitter refitter = _Refitter(grower, held_out)
    with nogil:
        refitter.run()
