"""A network's working copy, for prediction and for training. The loops are in shallow.h."""

from libc.stdint cimport int32_t
from libc.string cimport memcpy

from wekalike.java.random cimport Random
from wekalike.native.bits cimport prefetch
from wekalike.native.random cimport shuffle

import numpy as np


cdef extern from "shallow.h" nogil:
    ctypedef struct Knots:
        const ptrdiff_t* starts
        Py_ssize_t columns

    ctypedef struct Rows:
        const float* numbers
        const int32_t* hot
        Py_ssize_t count
        Py_ssize_t numbers_per_row
        Py_ssize_t hot_per_row
        const float* positions
        Knots knots

    ctypedef struct Layer:
        float* weights
        Py_ssize_t inputs
        Py_ssize_t units
        Py_ssize_t stride

    ctypedef struct Network:
        Layer hidden
        Layer output
        bint rectified

    ctypedef struct Signals:
        float* hidden
        float* outputs
        float* hidden_errors

    ctypedef struct AdamStep:
        float rate
        float square_factor

    ctypedef struct Momentum:
        float rate
        float momentum
        float* hidden_steps
        float* output_steps
        float* transposed
        float* transposed_steps
        float* one_hot

    ctypedef struct Loops:
        void forward(const Network*, Rows, Signals) nogil
        void logistic(float*, Py_ssize_t) nogil
        void softmax_rows(float*, Py_ssize_t, const Layer*) nogil
        void find_gradient(const Network*, Rows, Signals, float*, Network*) nogil
        void adam_update(float*, const float*, float*, float*, Py_ssize_t, AdamStep) nogil
        void knots_from_ramps(const Layer*, Knots, const float*) nogil
        void ramp_gradient(const Layer*, Knots, const float*) nogil
        void learn_row(Network*, Rows*, Py_ssize_t, const float*, float, Signals*, Momentum*) nogil

    const int WIDEST_VECTOR
    const float ADAM_MEAN_DECAY
    const float ADAM_SQUARE_DECAY
    Loops best_loops()

cdef enum:
    BATCH = 64


cdef Rows rows_of(inputs):
    """A view of `inputs`, which the caller must keep alive."""
    cdef const float[:, ::1] numbers = inputs.numbers
    cdef const int32_t[:, ::1] hot = inputs.hot
    cdef const float[:, ::1] positions = inputs.positions
    cdef const Py_ssize_t[::1] starts = inputs.knot_starts
    return Rows(
        &numbers[0, 0], &hot[0, 0], numbers.shape[0], numbers.shape[1], hot.shape[1],
        &positions[0, 0], Knots(<const ptrdiff_t*>&starts[0], positions.shape[1]),
    )


cdef inline Rows row_range(Rows rows, Py_ssize_t first, Py_ssize_t most) noexcept nogil:
    rows.numbers += first * rows.numbers_per_row
    rows.hot += first * rows.hot_per_row
    rows.positions += first * rows.knots.columns
    rows.count = min(most, rows.count - first)
    return rows


cdef Py_ssize_t padded(Py_ssize_t count) noexcept:
    return (count + WIDEST_VECTOR - 1) // WIDEST_VECTOR * WIDEST_VECTOR


cdef inline Py_ssize_t size_of(Layer layer) noexcept nogil:
    return (layer.inputs + 1) * layer.stride


cdef object array_of(Layer layer):
    return np.asarray(<float[:layer.inputs + 1, :layer.stride]>layer.weights)[:, :layer.units]


cdef class Predictor:
    cdef Network network
    cdef Signals signals
    cdef Loops loops
    cdef list buffers

    def __init__(self, hidden_weights, output_weights, bint rectified):
        self.buffers = []
        self.loops = best_loops()
        self.network.hidden = self.layer(hidden_weights)
        self.network.output = self.layer(output_weights)
        self.network.rectified = rectified
        self.signals.hidden = self.zeros(BATCH * self.network.hidden.stride)
        self.signals.hidden_errors = self.zeros(BATCH * self.network.hidden.stride)
        self.signals.outputs = self.zeros(BATCH * self.network.output.stride)

    cdef float* zeros(self, Py_ssize_t count) except NULL:
        """Memory that lives as long as the object, and starts on a cache line."""
        cdef float[::1] buffer = np.zeros(count + WIDEST_VECTOR, dtype=np.float32)
        self.buffers.append(buffer)
        return &buffer[-<size_t>&buffer[0] // sizeof(float) % WIDEST_VECTOR]

    cdef Layer layer(self, weights):
        cdef Py_ssize_t inputs = len(weights) - 1, units = weights.shape[1]
        cdef float* memory = self.zeros((inputs + 1) * padded(units))
        cdef Layer layer = Layer(memory, inputs, units, padded(units))
        array_of(layer)[:] = weights
        return layer

    def weights(self):
        return array_of(self.network.hidden).copy(), array_of(self.network.output).copy()

    def sums(self, inputs):
        cdef Rows rows = rows_of(inputs), batch
        cdef Layer output = self.network.output
        result = np.empty((rows.count, output.units))
        cdef double[:, ::1] sums = result
        cdef Py_ssize_t first = 0, row, unit
        with nogil:
            while first < rows.count:
                batch = row_range(rows, first, BATCH)
                self.loops.forward(&self.network, batch, self.signals)
                for row in range(batch.count):
                    for unit in range(output.units):
                        sums[first + row, unit] = self.signals.outputs[row * output.stride + unit]
                first += BATCH
        return result


cdef class AdamTrainer(Predictor):
    cdef object inputs
    cdef const float[:, ::1] targets
    cdef bint softmax
    cdef Network gradient, means, squares
    cdef float* transposed
    cdef float* batch_numbers
    cdef int32_t* batch_hot
    cdef float* batch_positions
    cdef Knots knots
    cdef const float[::1] ramp_means
    cdef Layer parameters  # The hidden layer as Adam moves it: with ramps in place of knots.
    cdef double mean_bias, square_bias

    def __init__(self, hidden_weights, output_weights, inputs, targets, bint softmax, ramp_means):
        super().__init__(hidden_weights, output_weights, True)
        self.inputs, self.targets, self.softmax = inputs, targets, softmax
        self.gradient = self.blank_network()
        self.means = self.blank_network()
        self.squares = self.blank_network()
        self.transposed = self.zeros(self.network.output.units * self.network.hidden.stride)
        self.batch_numbers = self.zeros(BATCH * inputs.numbers.shape[1])
        self.batch_hot = <int32_t*>self.zeros(BATCH * inputs.hot.shape[1])
        self.batch_positions = self.zeros(BATCH * inputs.positions.shape[1])
        self.mean_bias = self.square_bias = 1
        self.knots = rows_of(inputs).knots
        self.ramp_means = np.asarray(ramp_means, dtype=np.float32)
        self.parameters = self.layer(hidden_weights) if self.knots.columns else self.network.hidden
        self.set_knots()

    cdef void set_knots(self) noexcept nogil:
        cdef Layer* hidden = &self.network.hidden
        if self.knots.columns:
            memcpy(hidden.weights, self.parameters.weights, size_of(hidden[0]) * sizeof(float))
            self.loops.knots_from_ramps(hidden, self.knots, &self.ramp_means[0])

    cdef Network blank_network(self):
        cdef Network blank = self.network
        blank.hidden.weights = self.zeros(size_of(blank.hidden))
        blank.output.weights = self.zeros(size_of(blank.output))
        return blank

    def train(self, const Py_ssize_t[::1] order, double first_rate, double last_rate):
        cdef Rows rows = rows_of(self.inputs), batch
        cdef Py_ssize_t first = 0, place, count = order.shape[0]
        with nogil:
            while first < count:
                batch = self.gather(rows, &order[first], min(<Py_ssize_t>BATCH, count - first))
                for place in range(first + BATCH, min(first + 2 * BATCH, count)):
                    prefetch(rows.numbers + order[place] * rows.numbers_per_row)
                    prefetch(rows.positions + order[place] * rows.knots.columns)
                    prefetch(&self.targets[order[place], 0])
                self.loops.forward(&self.network, batch, self.signals)
                self.find_output_errors(&order[first], batch.count)
                self.loops.find_gradient(
                    &self.network, batch, self.signals, self.transposed, &self.gradient
                )
                self.update(first_rate + (last_rate - first_rate) * first / count)
                first += BATCH

    cdef Rows gather(self, Rows rows, const Py_ssize_t* chosen, Py_ssize_t count) noexcept nogil:
        cdef Py_ssize_t place, numbers = rows.numbers_per_row, hot = rows.hot_per_row
        cdef Py_ssize_t binned = rows.knots.columns
        cdef Rows row
        for place in range(count):
            row = row_range(rows, chosen[place], 1)
            memcpy(self.batch_numbers + place * numbers, row.numbers, numbers * sizeof(float))
            memcpy(self.batch_hot + place * hot, row.hot, hot * sizeof(int32_t))
            memcpy(self.batch_positions + place * binned, row.positions, binned * sizeof(float))
        return Rows(
            self.batch_numbers, self.batch_hot, count, numbers, hot,
            self.batch_positions, rows.knots,
        )

    cdef void find_output_errors(self, const Py_ssize_t* chosen, Py_ssize_t count) noexcept nogil:
        """Softmax with cross-entropy and a plain sum with squared error have the same slope."""
        cdef Layer output = self.network.output
        cdef Py_ssize_t place, unit
        cdef const float* targets
        cdef float* values
        cdef float share = 1.0 / BATCH
        if self.softmax:
            self.loops.softmax_rows(self.signals.outputs, count, &output)
        for place in range(count):
            targets = &self.targets[chosen[place], 0]
            values = self.signals.outputs + place * output.stride
            for unit in range(output.units):
                values[unit] = (values[unit] - targets[unit]) * share

    cdef void update(self, double rate) noexcept nogil:
        cdef AdamStep step
        self.mean_bias *= ADAM_MEAN_DECAY
        self.square_bias *= ADAM_SQUARE_DECAY
        step.rate = rate / (1 - self.mean_bias)
        step.square_factor = 1 / (1 - self.square_bias)
        self.loops.ramp_gradient(&self.gradient.hidden, self.knots, &self.ramp_means[0])
        self.loops.adam_update(
            self.parameters.weights, self.gradient.hidden.weights, self.means.hidden.weights,
            self.squares.hidden.weights, size_of(self.network.hidden), step,
        )
        self.set_knots()
        self.loops.adam_update(
            self.network.output.weights, self.gradient.output.weights, self.means.output.weights,
            self.squares.output.weights, size_of(self.network.output), step,
        )


cdef class MomentumTrainer(Predictor):
    cdef object inputs
    cdef Layer targets
    cdef const double[::1] row_weights
    cdef Momentum state

    def __init__(
        self, hidden_weights, output_weights, inputs, targets, row_weights, rate, momentum
    ):
        super().__init__(hidden_weights, output_weights, False)
        self.inputs, self.row_weights = inputs, row_weights
        self.targets = self.layer(targets)  # Padded, since the loops read whole vectors.
        cdef Layer hidden = self.network.hidden, output = self.network.output
        self.state.rate, self.state.momentum = rate, momentum
        self.state.hidden_steps = self.zeros(size_of(hidden))
        self.state.output_steps = self.zeros(size_of(output))
        self.state.transposed = self.layer(output_weights[:hidden.units].T).weights
        self.state.transposed_steps = self.zeros(output.units * hidden.stride)
        self.state.one_hot = self.zeros(hidden.inputs)

    cdef inline const float* targets_of(self, Py_ssize_t row) noexcept nogil:
        return self.targets.weights + row * self.targets.stride

    def train(self, Py_ssize_t[::1] order, Py_ssize_t epochs, Random random not None):
        cdef Rows rows = rows_of(self.inputs)
        cdef Py_ssize_t _epoch, place, row
        with nogil:
            for _epoch in range(epochs):
                shuffle(&random.generator, &order[0], order.shape[0])
                for place in range(order.shape[0]):
                    row = order[place]
                    self.loops.learn_row(
                        &self.network, &rows, row, self.targets_of(row),
                        self.row_weights[row], &self.signals, &self.state,
                    )

    def errors(self, const Py_ssize_t[::1] chosen):
        cdef Rows rows = rows_of(self.inputs)
        cdef Py_ssize_t place, row, unit, winner, units = self.network.output.units
        cdef float* values = self.signals.outputs
        cdef double miss, wrong = 0, squared = 0
        with nogil:
            for place in range(chosen.shape[0]):
                row = chosen[place]
                self.loops.forward(&self.network, row_range(rows, row, 1), self.signals)
                self.loops.logistic(values, units)
                winner = 0
                for unit in range(units):
                    miss = self.targets_of(row)[unit] - values[unit]
                    squared += self.row_weights[row] * miss * miss
                    if values[unit] > values[winner]:
                        winner = unit
                if self.targets_of(row)[winner] != 1:
                    wrong += self.row_weights[row]
        return wrong, squared
