"""Epochs, early stopping and divergence, for a group of networks that share their vectors."""

from libc.math cimport INFINITY, isfinite
from libc.stddef cimport ptrdiff_t

from wekalike.java.random cimport Random
from wekalike.native.random cimport next_double
from wekalike.native.signals cimport WORK_PER_CHECK, check_signals
from wekalike.native.simd cimport simd_level

import numpy as np

from wekalike_plugins.common.aligned import aligned_zeros


cdef extern from "network.h" nogil:
    ctypedef struct Layer:
        ptrdiff_t sources, units, blocks
        double* links
        double* mirror
        double* values
        double* deltas
        double* gains

    ctypedef struct Networks:
        bint units_in_lanes, numeric_class
        int parts
        ptrdiff_t depth
        Layer* layers
        double* rates
        double* rate_divisors
        double* momenta
        double* class_centres
        double* class_scales
        double* losses

    int lanes_at(int level)
    void pass_rows(int level, const Networks*, const double* rows, ptrdiff_t count, bint learn)


cdef enum:
    MOST_NETWORKS = 16  # Two vectors of eight.
    LINKS_PER_STEP = 4  # What takes as long as one step of `check_signals`.
    WORK_PER_ROW = 100  # What even the smallest network spends waiting for its sigmoids.


cdef struct TrainingState:
    # Of one network.
    Py_ssize_t last_epoch
    Py_ssize_t patience  # rises of the held-out loss that are sat out
    Py_ssize_t rises  # of that loss since its low
    bint decays  # whether the rate is divided by the epoch
    bint running, diverged
    double training_weight  # of all its training rows
    double previous_loss, least_loss  # on the held-out rows


def lane_count():
    return lanes_at(simd_level())


def initial_weights(Random random, Py_ssize_t count):
    weights = np.empty(count)
    cdef double[::1] view = weights
    cdef Py_ssize_t place
    for place in range(count):
        view[place] = next_double(&random.generator) * 0.1 - 0.05
    return weights


cdef class RowWindow:
    cdef const Py_ssize_t[::1] counts  # of rows, by network
    cdef const double[:, :, ::1] cells  # row, cell, network
    cdef object fill
    cdef Py_ssize_t longest  # of the counts
    cdef Py_ssize_t start, stop  # the rows that `cells` holds

    def __init__(self, counts, window, fill):
        self.counts = np.array(counts, dtype=np.intp)
        self.longest = max(counts)
        self.cells = window
        self.fill = fill

    cdef const double* rows_from(self, Py_ssize_t position) except NULL nogil:
        if not self.start <= position < self.stop:
            self.start = position
            self.stop = min(position + self.cells.shape[0], self.longest)
            with gil:
                self.fill(self.start, self.stop)
        return &self.cells[position - self.start, 0, 0]


cdef class Trainer:
    cdef Networks networks
    cdef TrainingState states[MOST_NETWORKS]
    cdef double rates[MOST_NETWORKS]
    cdef double rate_divisors[MOST_NETWORKS]
    cdef double momenta[MOST_NETWORKS]
    cdef double class_centres[MOST_NETWORKS]
    cdef double class_scales[MOST_NETWORKS]
    cdef double running_losses[MOST_NETWORKS]  # so far in this pass
    cdef double losses[MOST_NETWORKS]  # at each network's last row
    cdef double[:, ::1] links  # A column per network, as in the next two.
    cdef double[:, ::1] set_aside  # of the networks that have run out of rows in this pass
    cdef double[:, ::1] results  # the weights to keep
    cdef list owned  # The memory that `networks` points into.
    cdef object report
    cdef int level
    cdef Py_ssize_t count, work_per_row, unreported_work, epoch, last_epoch

    def __init__(self, links, layers, jobs, *, units_in_lanes, numeric_class):
        self.level = simd_level()
        self.networks.units_in_lanes = units_in_lanes
        self.networks.numeric_class = numeric_class
        self.networks.parts = layers[0].links.shape[3] // lanes_at(self.level)
        self.links = links
        self.set_aside = np.empty_like(links)
        self.results = np.empty_like(links)
        self.work_per_row = WORK_PER_ROW + links.size // (2 * lanes_at(self.level))
        self._connect(layers)
        self._read_jobs(jobs)

    cdef _connect(self, layers):
        cdef unsigned char[::1] storage = np.zeros(len(layers) * sizeof(Layer), dtype=np.uint8)
        cdef double[:, :, :, ::1] links
        cdef double[:, :, ::1] signals
        cdef Layer* layer
        cdef Py_ssize_t number
        self.owned = [storage]
        self.networks.layers = <Layer*>&storage[0]
        self.networks.depth = len(layers)
        for number, given in enumerate(layers):
            layer = &self.networks.layers[number]
            links = given.links
            layer.units = given.units
            layer.blocks, layer.sources = links.shape[0], links.shape[1] - 1
            layer.links = &links[0, 0, 0, 0]
            if given.mirror.size:
                links = given.mirror
                layer.mirror = &links[0, 0, 0, 0]
            signals = aligned_zeros((3, layer.blocks, links.shape[3]))
            layer.values = &signals[0, 0, 0]
            layer.deltas = &signals[1, 0, 0]
            layer.gains = &signals[2, 0, 0]
            self.owned.append(signals)

    cdef _read_jobs(self, jobs):
        cdef Py_ssize_t network
        self.count = len(jobs)
        for network in range(MOST_NETWORKS):
            self.rate_divisors[network] = 1
        for network, job in enumerate(jobs):
            self.rates[network] = job.rate
            self.momenta[network] = job.momentum
            self.class_centres[network] = job.start.class_centre
            self.class_scales[network] = job.start.class_scale
            self.states[network] = TrainingState(
                last_epoch=job.epochs,
                patience=job.patience,
                rises=0,
                decays=job.decays,
                running=True,
                diverged=False,
                training_weight=job.training_weight,
                previous_loss=INFINITY,
                least_loss=INFINITY,
            )
            self.last_epoch = max(self.last_epoch, job.epochs)
        self.networks.rates = self.rates
        self.networks.rate_divisors = self.rate_divisors
        self.networks.momenta = self.momenta
        self.networks.class_centres = self.class_centres
        self.networks.class_scales = self.class_scales
        self.networks.losses = self.running_losses

    def run(self, RowWindow training, RowWindow held_out, report):
        self.report = report
        with nogil:
            while self._run_epoch(training, held_out):
                pass
        self.links[:, :] = self.results
        return [not self.states[network].diverged for network in range(self.count)]

    cdef bint _run_epoch(self, RowWindow training, RowWindow held_out) except -1 nogil:
        """Say whether any network needs another. Finished ones run along, to no effect."""
        cdef Py_ssize_t network
        cdef TrainingState* state
        cdef bint unfinished = False
        self.epoch += 1
        for network in range(self.count):
            self.rate_divisors[network] = self.epoch if self.states[network].decays else 1
        self._sweep(training, True)
        for network in range(self.count):
            state = &self.states[network]
            if state.running and not isfinite(self.losses[network] / state.training_weight):
                state.running, state.diverged = False, True
        self._sweep(held_out, False)
        for network in range(self.count):
            state = &self.states[network]
            if not state.running:
                continue
            if held_out.counts[network]:
                self._watch_held_out_loss(network)
            elif self.epoch == state.last_epoch:
                copy_column(self.links, self.results, network)
            state.running = self.epoch < state.last_epoch and state.rises <= state.patience
            unfinished |= state.running
        return unfinished

    cdef void _watch_held_out_loss(self, Py_ssize_t network) noexcept nogil:
        cdef TrainingState* state = &self.states[network]
        cdef double loss = self.losses[network]
        if loss < state.least_loss or self.epoch == 1:
            copy_column(self.links, self.results, network)
            state.least_loss = loss
            state.rises = 0
        elif not loss < state.previous_loss:
            state.rises += 1
        state.previous_loss = loss

    cdef int _sweep(self, RowWindow window, bint learn) except -1 nogil:
        """Pass every network's rows through it, and set `losses`.

        Momentum would go on moving a network that has run out of rows, so it is put aside then
        and brought back at the end. That is cheaper than masking lanes in every row.
        """
        cdef Py_ssize_t network, stop, position = 0
        cdef Py_ssize_t rows_per_report = WORK_PER_CHECK * LINKS_PER_STEP // self.work_per_row + 1
        cdef const double* rows
        for network in range(self.count):
            self.running_losses[network] = 0
        while position < window.longest:
            rows = window.rows_from(position)
            stop = min(window.stop, position + rows_per_report)
            for network in range(self.count):
                if position < window.counts[network] < stop:
                    stop = window.counts[network]
            pass_rows(self.level, &self.networks, rows, stop - position, learn)
            self._account(stop - position, <double>stop / window.longest if learn else 1)
            position = stop
            for network in range(self.count):
                if window.counts[network] == position:
                    self.losses[network] = self.running_losses[network]
                    if learn and position < window.longest:
                        copy_column(self.links, self.set_aside, network)
        for network in range(self.count):
            if learn and window.counts[network] < window.longest:
                copy_column(self.set_aside, self.links, network)
        return 0

    cdef int _account(self, Py_ssize_t rows, double share_of_epoch) except -1 nogil:
        if check_signals(&self.unreported_work, rows * self.work_per_row // LINKS_PER_STEP):
            with gil:
                self.report((self.epoch - 1 + share_of_epoch) / self.last_epoch)
        return 0


cdef inline void copy_column(
    double[:, ::1] source, double[:, ::1] target, Py_ssize_t column
) noexcept nogil:
    cdef Py_ssize_t row
    for row in range(source.shape[0]):
        target[row, column] = source[row, column]
