/* From encoded rows to the values of the units. */

#define logistic AT_LEVEL(logistic)
#define softmax_rows AT_LEVEL(softmax_rows)
#define forward AT_LEVEL(forward)

/* The logistic function, in place. */
LANE_FUNCTION void logistic(float *values, ptrdiff_t count) {
    for (ptrdiff_t at = 0; at < count; at += FLOAT_LANES) {
        FLOATS_AT(values + at) = 1.0f / (1.0f + bounded_exp(-FLOATS_AT(values + at)));
    }
}

/* The softmax of each row, in place. Padding becomes 0. */
LANE_FUNCTION void softmax_rows(float *values, ptrdiff_t rows, const Layer *layer) {
    const ptrdiff_t units = layer->units, stride = layer->stride;
    for (float *row = values; row < values + rows * stride; row += stride) {
        float largest = row[0];
        for (ptrdiff_t unit = 1; unit < units; unit++) {
            largest = row[unit] > largest ? row[unit] : largest;
        }
        for (ptrdiff_t at = 0; at < units; at += FLOAT_LANES) {
            FLOATS_AT(row + at) = bounded_exp(FLOATS_AT(row + at) - largest);
        }
    }
    static const float places[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (float *row = values; row < values + rows * stride; row += stride) {
        float sum = 0;
        for (ptrdiff_t unit = 0; unit < units; unit++) sum += row[unit];
        for (ptrdiff_t at = 0; at < units; at += FLOAT_LANES) {
            Floats shares = FLOATS_AT(row + at) * (1.0f / sum);
            FloatBits is_unit = FLOATS_AT(places) < (float)(units - at);
            FLOATS_AT(row + at) = either(is_unit, shares, (Floats){0});
        }
    }
}

/* Fills in the hidden units' values, and the output units' sums. */
LANE_FUNCTION void forward(const Network *network, Rows rows, Signals signals) {
    const Layer hidden = network->hidden, output = network->output;
    Matrix numbers = {rows.numbers, rows.count, rows.numbers_per_row, rows.numbers_per_row, 1};
    const float *biases = hidden.weights + hidden.inputs * hidden.stride;
    multiply(signals.hidden, numbers, hidden.weights, biases, &hidden);

    for (ptrdiff_t row = 0; row < rows.count; row++) {
        const int32_t *hot = rows.hot + row * rows.hot_per_row;
        float *values = signals.hidden + row * hidden.stride;
        add_knots(values, hidden, rows.knots, rows.positions + row * rows.knots.columns);
        for (ptrdiff_t at = 0; at < hidden.units; at += FLOAT_LANES) {
            Floats sums = FLOATS_AT(values + at);
            for (ptrdiff_t place = 0; place < rows.hot_per_row; place++) {
                if (hot[place] < 0) continue;
                sums += FLOATS_AT(hidden.weights + hot[place] * hidden.stride + at);
            }
            if (network->rectified) sums = either(sums > 0, sums, (Floats){0});
            FLOATS_AT(values + at) = sums;
        }
        if (!network->rectified) logistic(values, hidden.units);
    }

    Matrix values = {signals.hidden, rows.count, hidden.units, hidden.stride, 1};
    biases = output.weights + output.inputs * output.stride;
    multiply(signals.outputs, values, output.weights, biases, &output);
}
