"""Rounds of LogitBoost: each adds, for every class, the best line on one column."""

cimport cython
from libc.float cimport DBL_MAX
from libc.stddef cimport ptrdiff_t

from wekalike.native.memory cimport Workspace
from wekalike.native.signals cimport check_signals
from wekalike.native.sort cimport weka_sort
from wekalike_plugins.common.logit_boost._scoring cimport (
    Batch,
    Lines,
    ScoredRows,
    add_round_at,
    vector_zeros,
    working_values_at,
)
from wekalike_plugins.common.logit_boost._screening cimport (
    Regressions,
    ColumnScreen,
    centre_responses_at,
    fit_columns_at,
)

import numpy as np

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
cdef class BoostingRun(Workspace):
    cdef ScoredRows scored  # the training rows
    cdef Batch* batch  # theirs
    cdef ColumnScreen screen  # for sparse cells
    cdef double[:, :, ::1] lines  # the model, by column, OFFSET or SLOPE, and class
    cdef double trim  # the share of weight that a regression leaves out
    cdef Py_ssize_t work  # since the last look for Ctrl-C
    cdef readonly Py_ssize_t rounds
    cdef Regressions fit  # of the latest round, for all classes and rows
    # By class, the line that it has chosen:
    cdef ptrdiff_t* chosen_columns
    cdef double* offsets
    cdef double* slopes
    # By row, for trimming:
    cdef Py_ssize_t[::1] order, kept_rows
    cdef double[::1] sorted_weights, all_responses

    def __init__(self, ScoredRows scored, double[:, :, ::1] lines, double trim):
        cdef Py_ssize_t classes = scored.batch.classes
        self.scored, self.batch, self.lines, self.trim = scored, &scored.batch, lines, trim
        cdef Py_ssize_t stride = self.batch.stride, width = self.batch.width
        self.fit = Regressions(
            cells=self.batch.cells,
            rows=self.batch.rows,
            count=self.batch.count,
            stride=stride,
            columns=lines.shape[0],
            width=width,
            classes=classes,
            responses=vector_zeros(self, classes * stride),
            weights=vector_zeros(self, classes * stride),
            products=vector_zeros(self, classes * stride),
            total_weights=vector_zeros(self, classes),
            mean_responses=vector_zeros(self, classes),
            response_variations=vector_zeros(self, classes),
            means=vector_zeros(self, classes * width),
            slopes=vector_zeros(self, classes * width),
            losses=vector_zeros(self, classes * width),
        )
        self.chosen_columns = <ptrdiff_t*>self.allocate(classes, sizeof(ptrdiff_t))
        self.offsets, self.slopes = vector_zeros(self, classes), vector_zeros(self, classes)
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
        cdef Py_ssize_t label, classes = self.batch.classes
        working_values_at(self.scored.level, self.batch, self.fit.responses, self.fit.weights)
        if self.trim > 0 or self.screen is not None:
            for label in range(classes):
                self._regress_class(label)
        else:
            self._regress(&self.fit)
        for label in range(classes):
            if not self._choose_line(label):
                return False
        for label in range(classes):
            self.lines[self.chosen_columns[label], OFFSET, label] += self.offsets[label]
            self.lines[self.chosen_columns[label], SLOPE, label] += self.slopes[label]
        add_round_at(
            self.scored.level,
            self.batch,
            Lines(self.chosen_columns, self.offsets, self.slopes),
        )
        self.rounds += 1
        check_signals(&self.work, self.batch.stride * self.batch.width * classes // 16)
        return True

    cdef Py_ssize_t _keep_heaviest(self, Py_ssize_t label) noexcept nogil:
        """Move the rows that hold most of a class's weight to the front, the heaviest first."""
        cdef double* weights = self.fit.weights + label * self.fit.stride
        cdef double* responses = self.fit.responses + label * self.fit.stride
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

    cdef void _regress_class(self, Py_ssize_t label) noexcept nogil:
        cdef Regressions fit = self.fit
        if self.trim > 0:
            fit.count, fit.rows = self._keep_heaviest(label), <ptrdiff_t*>&self.kept_rows[0]
        fit.classes = 1
        fit.responses += label * fit.stride
        fit.weights += label * fit.stride
        fit.mean_responses += label
        fit.means += label * fit.width
        fit.slopes += label * fit.width
        fit.losses += label * fit.width
        self._regress(&fit)

    cdef void _regress(self, const Regressions* fit) noexcept nogil:
        centre_responses_at(self.scored.level, fit)
        if self.screen is None:
            fit_columns_at(self.scored.level, fit)
        else:
            self.screen.fit_candidates(fit)

    cdef bint _choose_line(self, Py_ssize_t label) noexcept nogil:
        cdef Py_ssize_t slot, first = label * self.fit.width, best = -1
        cdef double least_loss = DBL_MAX
        for slot in range(first, first + self.fit.columns):
            if self.fit.losses[slot] < least_loss:
                best, least_loss = slot, self.fit.losses[slot]
        if best < 0:
            return False
        self.chosen_columns[label] = best - first
        self.slopes[label] = self.fit.slopes[best]
        self.offsets[label] = (
            self.fit.mean_responses[label] - self.slopes[label] * self.fit.means[best]
        )
        return True
