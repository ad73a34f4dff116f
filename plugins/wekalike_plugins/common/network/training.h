/* Two ways to train: Adam on batches (ReLU units), and momentum row by row (logistic units). */

#define layer_gradient AT_LEVEL(layer_gradient)
#define find_gradient AT_LEVEL(find_gradient)
#define adam_update AT_LEVEL(adam_update)
#define descend AT_LEVEL(descend)
#define backpropagate AT_LEVEL(backpropagate)
#define learn_row AT_LEVEL(learn_row)

/* Overwrites the rows of the biases and of the given inputs, which have a column per data row. */
LANE_FUNCTION void layer_gradient(Layer *gradient, Matrix inputs, const float *errors) {
    const float one = 1;
    Matrix ones = {&one, 1, inputs.columns, 0, 0};
    float *biases = gradient->weights + gradient->inputs * gradient->stride;
    multiply(gradient->weights, inputs, errors, NULL, gradient);
    multiply(biases, ones, errors, NULL, gradient);
}

/* After `forward`, with the loss's slope by each output sum in place of that sum. */
LANE_FUNCTION void find_gradient(const Network *network, Rows rows, Signals signals, float *transposed,
                                 Network *gradient) {
    const Layer hidden = network->hidden, output = network->output;
    Matrix values = {signals.hidden, hidden.units, rows.count, 1, hidden.stride};
    layer_gradient(&gradient->output, values, signals.outputs);

    for (ptrdiff_t to = 0; to < output.units; to++) {
        for (ptrdiff_t from = 0; from < hidden.units; from++) {
            transposed[to * hidden.stride + from] = output.weights[from * output.stride + to];
        }
    }
    Matrix output_errors = {signals.outputs, rows.count, output.units, output.stride, 1};
    float *errors = signals.hidden_errors;
    multiply(errors, output_errors, transposed, NULL, &hidden);
    for (ptrdiff_t at = 0; at < rows.count * hidden.stride; at += FLOAT_LANES) {
        FloatBits active = FLOATS_AT(signals.hidden + at) > 0;
        FLOATS_AT(errors + at) = either(active, FLOATS_AT(errors + at), (Floats){0});
    }

    Matrix numbers = {rows.numbers, rows.numbers_per_row, rows.count, 1, rows.numbers_per_row};
    layer_gradient(&gradient->hidden, numbers, errors);
    float *slopes = gradient->hidden.weights;
    size_t one_hot_size = (hidden.inputs - rows.numbers_per_row) * hidden.stride * sizeof(float);
    memset(slopes + rows.numbers_per_row * hidden.stride, 0, one_hot_size);
    for (ptrdiff_t row = 0; row < rows.count; row++) {
        for (ptrdiff_t place = 0; place < rows.hot_per_row; place++) {
            int32_t input = rows.hot[row * rows.hot_per_row + place];
            if (input < 0) continue;
            add_row(slopes + input * hidden.stride, errors + row * hidden.stride, hidden.units);
        }
        const float *positions = rows.positions + row * rows.knots.columns;
        knot_gradient(gradient->hidden, rows.knots, positions, errors + row * hidden.stride);
    }
}

LANE_FUNCTION void adam_update(float *weights, const float *slopes, float *means, float *squares,
                               ptrdiff_t count, AdamStep step) {
    for (ptrdiff_t at = 0; at < count; at += FLOAT_LANES) {
        Floats slope = FLOATS_AT(slopes + at);
        Floats mean = ADAM_MEAN_DECAY * FLOATS_AT(means + at) + (1 - ADAM_MEAN_DECAY) * slope;
        Floats square = ADAM_SQUARE_DECAY * FLOATS_AT(squares + at);
        square += (1 - ADAM_SQUARE_DECAY) * slope * slope + NEGLIGIBLE;
        mean = either((mean > NEGLIGIBLE) | (mean < -NEGLIGIBLE), mean, (Floats){0});
        FLOATS_AT(means + at) = mean;
        FLOATS_AT(squares + at) = square;
        Floats spread = square_root(square * step.square_factor) + ADAM_EPSILON;
        FLOATS_AT(weights + at) -= step.rate * mean / spread;
    }
}

/* Moves `count` rows of a layer, from `first` on, by each row's factor times each column's. */
LANE_FUNCTION void descend(const Layer *layer, float *steps, ptrdiff_t first, ptrdiff_t count,
                           const float *by_row, const float *by_column, float momentum) {
    float *weights = layer->weights;
    const ptrdiff_t units = layer->units, stride = layer->stride;
    for (ptrdiff_t column = 0; column < units; column += FLOAT_LANES) {
        Floats factors = FLOATS_AT(by_column + column);
        for (ptrdiff_t row = 0; row < count; row++) {
            ptrdiff_t at = (first + row) * stride + column;
            Floats step = by_row[row] * factors + (momentum * FLOATS_AT(steps + at) + NEGLIGIBLE);
            FLOATS_AT(steps + at) = step;
            FLOATS_AT(weights + at) += step;
        }
    }
}

/* One step of backpropagation on the squared error of one row. `targets` is padded. */
LANE_FUNCTION void backpropagate(const Network *network, Rows row, const float *targets,
                                 float weight, Signals signals, const Momentum *state) {
    const Layer hidden = network->hidden, output = network->output;
    const Layer transposed = {state->transposed, output.units, hidden.units, hidden.stride};
    const float rate = state->rate * weight, momentum = state->momentum, one = 1;
    float *errors = signals.outputs;
    row.count = 1;
    row.knots.columns = 0;
    forward(network, row, signals);
    logistic(signals.outputs, output.units);

    for (ptrdiff_t at = 0; at < output.units; at += FLOAT_LANES) {
        Floats values = FLOATS_AT(signals.outputs + at);
        Floats misses = rate * (FLOATS_AT(targets + at) - values);
        FLOATS_AT(errors + at) = misses * (values * (1.0f - values));
    }
    Matrix output_errors = {errors, 1, output.units, 0, 1};
    multiply(signals.hidden_errors, output_errors, transposed.weights, NULL, &hidden);
    for (ptrdiff_t at = 0; at < hidden.units; at += FLOAT_LANES) {
        Floats values = FLOATS_AT(signals.hidden + at);
        FLOATS_AT(signals.hidden_errors + at) *= values * (1.0f - values);
    }

    const ptrdiff_t numbers = row.numbers_per_row;
    const float *hidden_errors = signals.hidden_errors;
    for (ptrdiff_t place = 0; place < row.hot_per_row; place++) {
        if (row.hot[place] >= 0) state->one_hot[row.hot[place] - numbers] = 1;
    }
    float *steps = state->hidden_steps;
    descend(&hidden, steps, hidden.inputs, 1, &one, hidden_errors, momentum);
    descend(&hidden, steps, 0, numbers, row.numbers, hidden_errors, momentum);
    descend(&hidden, steps, numbers, hidden.inputs - numbers, state->one_hot, hidden_errors, momentum);
    for (ptrdiff_t place = 0; place < row.hot_per_row; place++) {
        if (row.hot[place] >= 0) state->one_hot[row.hot[place] - numbers] = 0;
    }
    descend(&output, state->output_steps, 0, output.inputs, signals.hidden, errors, momentum);
    descend(&output, state->output_steps, output.inputs, 1, &one, errors, momentum);
    descend(&transposed, state->transposed_steps, 0, output.units, errors, signals.hidden, momentum);
}

LANE_FUNCTION void learn_row(const Network *shared, const Rows *rows, ptrdiff_t number,
                             const float *targets, float weight, const Signals *signals,
                             const Momentum *shared_state) {
    Network network = *shared;
    const Momentum state = *shared_state;
    Rows row = *rows;
    row.numbers += number * row.numbers_per_row;
    row.hot += number * row.hot_per_row;
    network.rectified = 0;
    /* Most networks are one vector wide. Knowing that, the compiler drops half of the loops. */
    if (network.hidden.units <= FLOAT_LANES && network.output.units <= FLOAT_LANES) {
        network.hidden.stride = network.output.stride = WIDEST_VECTOR;
        backpropagate(&network, row, targets, weight, *signals, &state);
    } else {
        backpropagate(&network, row, targets, weight, *signals, &state);
    }
}
