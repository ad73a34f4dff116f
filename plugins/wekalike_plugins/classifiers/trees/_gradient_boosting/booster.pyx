"""Rounds of gradient boosting: the loss's derivatives, the sample of rows, a tree per output."""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport int32_t
from libc.stdlib cimport free

from wekalike.native.exp cimport java_exp_bounded
from wekalike.native.log cimport java_log
from wekalike.native.memory cimport reserve
from wekalike.native.random cimport next_bits
from wekalike.native.signals cimport check_signals
from wekalike_plugins.classifiers.trees._gradient_boosting.grower cimport (
    HistogramGrower,
    Node,
    Sums,
)

import numpy as np

# A row whose derivatives are below this is drawn less often, and then counts for more.
cdef double SETTLED = 0.03
cdef double WIDEST_MARGIN = 500

NODE = np.dtype(
    [
        ("attribute", np.int32),
        ("bin", np.int32),
        ("first_child", np.int32),
        ("missing_goes_first", np.int32),
        ("value", np.float64),
    ]
)


@cython.final
cdef class Booster:
    """The first `training_rows` train, and the others measure the loss.

    With two or more `classes` the targets number them from 0, and two share one output.
    """

    cdef HistogramGrower grower
    cdef const double[::1] targets, weights
    cdef double[:, ::1] scores, predictions  # by output and row
    cdef double[::1] largest, totals  # by row
    cdef Py_ssize_t classes, training_rows, node_count, node_capacity, tree_count, tree_capacity
    cdef double row_share
    cdef Node* grown
    cdef Py_ssize_t* sizes

    def __init__(self, data, targets, weights, classes, starts, training_rows, settings, seed):
        self.grower = HistogramGrower(data, settings, seed)
        self.targets, self.weights = targets, weights
        self.classes, self.training_rows = classes, training_rows
        self.row_share = settings.row_share
        self.scores = np.repeat(starts[:, None], len(targets), axis=1)
        self.predictions = np.empty_like(self.scores) if classes else self.scores
        self.largest, self.totals = np.empty((2, len(targets)))
        self._predict()

    def __dealloc__(self):
        free(self.grown)
        free(self.sizes)

    def boost(self, Py_ssize_t rounds):
        cdef Py_ssize_t output, work = 0
        with nogil:
            for _ in range(rounds):
                for output in range(self.scores.shape[0]):
                    self._add_tree(output)
                    check_signals(&work, self.scores.shape[1] * self.grower.attributes_per_tree)
                self._predict()

    def held_out_loss(self):
        """The weighted sum of log losses, or of squared errors."""
        cdef Py_ssize_t row
        cdef double loss = 0, miss, chance
        for row in range(self.training_rows, self.scores.shape[1]):
            miss = self.predictions[0, row] - self.targets[row]
            if self.classes == 0:
                loss += self.weights[row] * miss * miss
                continue
            chance = 1 - fabs(miss)
            if self.classes > 2:
                chance = self.predictions[<Py_ssize_t>self.targets[row], row]
            loss -= self.weights[row] * java_log(max(chance, 1e-15))
        return loss

    def trees(self):
        """The nodes of all trees, round by round and output by output, and each tree's size."""
        nodes = (<char*>self.grown)[: self.node_count * sizeof(Node)]
        sizes = (<char*>self.sizes)[: self.tree_count * sizeof(Py_ssize_t)]
        return np.frombuffer(nodes, NODE), np.frombuffer(sizes, np.intp)

    cdef int _add_tree(self, Py_ssize_t output) except -1 nogil:
        cdef Py_ssize_t rows = self.scores.shape[1], size, sampled = self._sample(output)
        cdef Py_ssize_t most_nodes = self.node_count + 2 * self.grower.most_leaves
        reserve(&self.grown, &self.node_capacity, most_nodes, sizeof(Node))
        reserve(&self.sizes, &self.tree_capacity, self.tree_count + 1, sizeof(Py_ssize_t))
        size = self.grower.grow(
            sampled, rows - sampled, self.grown + self.node_count, &self.scores[output, 0]
        )
        self.sizes[self.tree_count] = size
        self.node_count += size
        self.tree_count += 1
        return 0

    cdef Py_ssize_t _sample(self, Py_ssize_t output) noexcept nogil:
        """Give the grower its rows and their derivatives, and return how many it learns from."""
        cdef Py_ssize_t row, sampled = 0, others = 0
        cdef double label = 1 if self.classes == 2 else output
        cdef double predicted, gradient, hessian = 1, chance = 1, factor
        cdef bint is_drawn
        for row in range(self.training_rows):
            predicted = self.predictions[output, row]
            if self.classes:
                gradient = predicted - (self.targets[row] == label)
                hessian = predicted * (1 - predicted)
                chance = min(1.0, max(fabs(gradient) * (1 / SETTLED), 1e-6))
            else:
                gradient = predicted - self.targets[row]
            is_drawn = next_bits(&self.grower.random, 30) < self.row_share * chance * (1 << 30)
            factor = self.weights[row] / chance
            self.grower.derivatives[row] = Sums(factor * gradient, factor * hessian)
            self.grower.sampled[sampled] = <int32_t>row
            self.grower.others[others] = <int32_t>row
            sampled += is_drawn
            others += 1 - is_drawn
        for row in range(self.training_rows, self.scores.shape[1]):
            self.grower.others[row - sampled] = <int32_t>row
        return sampled

    cdef void _predict(self) noexcept nogil:
        """Probabilities from the scores. A number is its own prediction."""
        cdef Py_ssize_t rows = self.scores.shape[1], row, output
        cdef double* largest = &self.largest[0]
        cdef double* totals = &self.totals[0]
        cdef const double* scores
        cdef double* chances
        if self.classes == 0:
            return
        for row in range(rows):
            largest[row] = 0 if self.classes == 2 else self.scores[0, row]
        for output in range(self.scores.shape[0]):
            scores = &self.scores[output, 0]
            for row in range(rows):
                largest[row] = max(largest[row], scores[row])
        for row in range(rows):
            totals[row] = 0
            if self.classes == 2:  # The first class has the score 0.
                totals[row] = java_exp_bounded(-min(largest[row], WIDEST_MARGIN))
        for output in range(self.scores.shape[0]):
            scores, chances = &self.scores[output, 0], &self.predictions[output, 0]
            for row in range(rows):
                chances[row] = -min(largest[row] - scores[row], WIDEST_MARGIN)
            for row in range(rows):
                chances[row] = java_exp_bounded(chances[row])
                totals[row] += chances[row]
        for output in range(self.scores.shape[0]):
            chances = &self.predictions[output, 0]
            for row in range(rows):
                chances[row] /= totals[row]
