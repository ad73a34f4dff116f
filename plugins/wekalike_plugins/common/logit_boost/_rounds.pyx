"""Rounds of LogitBoost: each adds, for every class, the best line on one column."""

cimport cython
from libc.float cimport DBL_MAX
from libc.stddef cimport ptrdiff_t

from wekalike.native.signals cimport check_signals
from wekalike.native.sort cimport weka_sort
from wekalike_plugins.common.logit_boost._scoring cimport (
    Batch,
    Lines,
    ScoredRows,
    add_round_at,
    working_values_at,
)
from wekalike_plugins.common.logit_boost._screening cimport (
    Regressions,
    ColumnScreen,
    centre_responses_at,
    fit_columns_at,
)

import numpy as np

from wekalike_plugins.common.aligned import aligned_zeros

cdef enum:
    OFFSET = 0
    SLOPE = 1


cdef struct EarlyStopping:
    Py_ssize_t patience  # the rounds that may pass without a new low
    Py_ssize_t waited  # those that have
    Py_ssize_t best_round
    double lowest


cdef inline bint continues(EarlyStopping* state, double value, Py_ssize_t number) noexcept nogil:
    """A new low in the round that exhausts the patience comes too late."""
    if state.waited > state.patience:
        return False
    if value < state.lowest:
        state.lowest, state.best_round, state.waited = value, number, 0
    else:
        state.waited += 1
    return True


@cython.final
cdef class BoostingRun:
    cdef ScoredRows scored  # the training rows
    cdef Batch* batch  # theirs
    cdef ColumnScreen screen  # for sparse cells
    cdef double[:, :, ::1] lines  # the model, by column, OFFSET or SLOPE, and class
    cdef double trim  # the share of weight that a regression leaves out
    cdef Py_ssize_t work  # since the last look for Ctrl-C
    cdef readonly Py_ssize_t rounds
    # By class and row:
    cdef double[:, ::1] responses, weights, products
    # By class and column:
    cdef double[:, ::1] means, column_slopes, losses
    # By class:
    cdef double[::1] total_weights, mean_responses, response_variations, offsets, slopes
    cdef Py_ssize_t[::1] chosen_columns
    # By row, for trimming:
    cdef Py_ssize_t[::1] order, kept_rows
    cdef double[::1] sorted_weights, all_responses

    def __init__(self, ScoredRows scored, double[:, :, ::1] lines, double trim):
        cdef Py_ssize_t classes = scored.batch.classes
        self.scored, self.batch, self.lines, self.trim = scored, &scored.batch, lines, trim
        cdef double[:, :, ::1] buffer = aligned_zeros((3, classes, self.batch.stride))
        self.responses, self.weights, self.products = buffer[0], buffer[1], buffer[2]
        buffer = aligned_zeros((3, classes, self.batch.width))
        self.means, self.column_slopes, self.losses = buffer[0], buffer[1], buffer[2]
        cdef double[:, ::1] by_class = np.empty((5, classes))
        self.total_weights, self.mean_responses = by_class[0], by_class[1]
        self.response_variations, self.offsets, self.slopes = by_class[2], by_class[3], by_class[4]
        self.chosen_columns = np.empty(classes, dtype=np.intp)
        if self.batch.starts:
            self.screen = ColumnScreen(scored)
        if trim > 0:
            self.order, self.kept_rows = np.empty((2, self.batch.count), dtype=np.intp)
            self.sorted_weights, self.all_responses = np.empty((2, self.batch.count))

    def boost(self, Py_ssize_t limit):
        with nogil:
            self.scored.score(self.lines)
            while self.rounds < limit and self._add_round():
                pass

    def track_error(self, ScoredRows test, double[::1] totals, Py_ssize_t patience, bint absolute):
        cdef EarlyStopping stopping = EarlyStopping(patience, 0, 0, DBL_MAX)
        with nogil:
            totals[0] += self._error(test, absolute)
            self.scored.score(self.lines)
            while self.rounds < totals.shape[0] - 1 and self._add_round():
                totals[self.rounds] += self._error(test, absolute)
                if not continues(&stopping, totals[self.rounds], self.rounds):
                    break

    def least_aic_round(self, Py_ssize_t limit, Py_ssize_t patience, Py_ssize_t inherited):
        cdef EarlyStopping stopping = EarlyStopping(patience, 0, 0, DBL_MAX)
        cdef double criterion
        with nogil:
            self.scored.score(self.lines)
            while self.rounds < limit and self._add_round():
                criterion = 2 * self.scored.log_loss() + 2 * (inherited + self.rounds)
                if not continues(&stopping, criterion, self.rounds):
                    break
        return stopping.best_round

    cdef double _error(self, ScoredRows test, bint absolute) noexcept nogil:
        test.score(self.lines)
        return (test.absolute_error() if absolute else test.wrong_weight()) / test.total_weight()

    cdef bint _add_round(self) except -1 nogil:
        """False, with nothing changed, if some class finds no column."""
        cdef Py_ssize_t label, count, classes = self.batch.classes
        working_values_at(self.scored.level, self.batch, &self.responses[0, 0], &self.weights[0, 0])
        if self.trim > 0:
            for label in range(classes):
                count = self._keep_heaviest(label)
                self._regress(label, 1, &self.kept_rows[0], count)
        elif self.screen is not None:
            for label in range(classes):
                self._regress(label, 1, <const Py_ssize_t*>self.batch.rows, self.batch.count)
        else:
            self._regress(0, classes, <const Py_ssize_t*>self.batch.rows, self.batch.count)
        for label in range(classes):
            if not self._choose_line(label):
                return False
        for label in range(classes):
            self.lines[self.chosen_columns[label], OFFSET, label] += self.offsets[label]
            self.lines[self.chosen_columns[label], SLOPE, label] += self.slopes[label]
        add_round_at(
            self.scored.level,
            self.batch,
            Lines(<ptrdiff_t*>&self.chosen_columns[0], &self.offsets[0], &self.slopes[0]),
        )
        self.rounds += 1
        check_signals(&self.work, self.batch.stride * self.batch.width * classes // 16)
        return True

    cdef Py_ssize_t _keep_heaviest(self, Py_ssize_t label) noexcept nogil:
        """Move the rows that hold most of a class's weight to the front, the heaviest first."""
        cdef double* weights = &self.weights[label, 0]
        cdef double* responses = &self.responses[label, 0]
        cdef Py_ssize_t place, kept = 0, count = self.batch.count
        cdef double share = 0, total = 0
        for place in range(count):
            total += weights[place]
            self.order[place] = place
            self.kept_rows[place] = self.batch.rows[place]
            self.sorted_weights[place] = weights[place]
            self.all_responses[place] = responses[place]
        if not total > 0:
            return count
        weka_sort(&self.sorted_weights[0], &self.order[0], count)
        while kept < count and share < 1 - self.trim:
            place = self.order[count - 1 - kept]
            self.kept_rows[kept] = self.batch.rows[place]
            weights[kept] = self.sorted_weights[count - 1 - kept]
            responses[kept] = self.all_responses[place]
            share += weights[kept] / total
            kept += 1
        return kept

    cdef void _regress(
        self, Py_ssize_t first, Py_ssize_t classes, const Py_ssize_t* rows, Py_ssize_t count
    ) noexcept nogil:
        cdef Regressions regressions = Regressions(
            cells=self.batch.cells,
            rows=<const ptrdiff_t*>rows,
            count=count,
            stride=self.batch.stride,
            columns=self.lines.shape[0],
            width=self.batch.width,
            classes=classes,
            responses=&self.responses[first, 0],
            weights=&self.weights[first, 0],
            products=&self.products[first, 0],
            total_weights=&self.total_weights[first],
            mean_responses=&self.mean_responses[first],
            response_variations=&self.response_variations[first],
            means=&self.means[first, 0],
            slopes=&self.column_slopes[first, 0],
            losses=&self.losses[first, 0],
        )
        centre_responses_at(self.scored.level, &regressions)
        if self.screen is None:
            fit_columns_at(self.scored.level, &regressions)
        else:
            self.screen.fit_candidates(&regressions)

    cdef bint _choose_line(self, Py_ssize_t label) noexcept nogil:
        cdef Py_ssize_t column, best = -1
        cdef double least_loss = DBL_MAX
        for column in range(self.lines.shape[0]):
            if self.losses[label, column] < least_loss:
                best, least_loss = column, self.losses[label, column]
        if best < 0:
            return False
        self.chosen_columns[label] = best
        self.slopes[label] = self.column_slopes[label, best]
        self.offsets[label] = (
            self.mean_responses[label] - self.slopes[label] * self.means[label, best]
        )
        return True
