/* Piecewise-linear inputs, without spelling out a ramp for each bin.
 *
 * A weighted sum of an attribute's ramps is linear between two knots. So a network holds its value
 * at each knot, and a row reads only the two knots around it. Training moves the ramps' weights,
 * since one step there shifts all the knots above, as a threshold does.
 */

#define add_knots AT_LEVEL(add_knots)
#define knot_gradient AT_LEVEL(knot_gradient)
#define knots_from_ramps AT_LEVEL(knots_from_ramps)
#define ramp_gradient AT_LEVEL(ramp_gradient)

/* Adds to one row's hidden sums. A row on the last knot reads the next input's weights times 0. */
LANE_FUNCTION void add_knots(float *sums, const Layer hidden, Knots knots, const float *positions) {
    for (ptrdiff_t column = 0; column < knots.columns; column++) {
        const int lower = (int)positions[column];
        const float above = positions[column] - lower, below = 1 - above;
        const float *weights = hidden.weights + (knots.starts[column] + lower) * hidden.stride;
        for (ptrdiff_t at = 0; at < hidden.units; at += FLOAT_LANES) {
            FLOATS_AT(sums + at) += below * FLOATS_AT(weights + at)
                                    + above * FLOATS_AT(weights + hidden.stride + at);
        }
    }
}

/* Adds one row's hidden errors to the slopes of its knots. */
LANE_FUNCTION void knot_gradient(const Layer gradient, Knots knots, const float *positions,
                                 const float *errors) {
    for (ptrdiff_t column = 0; column < knots.columns; column++) {
        const int lower = (int)positions[column];
        const float above = positions[column] - lower, below = 1 - above;
        float *slopes = gradient.weights + (knots.starts[column] + lower) * gradient.stride;
        for (ptrdiff_t at = 0; at < gradient.units; at += FLOAT_LANES) {
            const Floats error = FLOATS_AT(errors + at);
            FLOATS_AT(slopes + at) += below * error;
            FLOATS_AT(slopes + gradient.stride + at) += above * error;
        }
    }
}

/* In place. An input's ramp rises from the knot before to its own, and has its mean subtracted. */
LANE_FUNCTION void knots_from_ramps(const Layer *layer, Knots knots, const float *means) {
    const ptrdiff_t stride = layer->stride, units = layer->units;
    for (ptrdiff_t column = 0; column < knots.columns; column++) {
        const ptrdiff_t first = knots.starts[column], end = knots.starts[column + 1];
        for (ptrdiff_t at = 0; at < units; at += FLOAT_LANES) {
            float *weights = layer->weights + at;
            Floats sum = {0};
            for (ptrdiff_t input = first; input < end; input++) {
                sum -= means[input] * FLOATS_AT(weights + input * stride);
            }
            for (ptrdiff_t input = first; input < end; input++) {
                sum += FLOATS_AT(weights + input * stride);
                FLOATS_AT(weights + input * stride) = sum;
            }
        }
    }
}

/* In place, from the slopes by the knots' values to those by the ramps' weights. */
LANE_FUNCTION void ramp_gradient(const Layer *gradient, Knots knots, const float *means) {
    const ptrdiff_t stride = gradient->stride, units = gradient->units;
    for (ptrdiff_t column = 0; column < knots.columns; column++) {
        const ptrdiff_t first = knots.starts[column], end = knots.starts[column + 1];
        for (ptrdiff_t at = 0; at < units; at += FLOAT_LANES) {
            float *slopes = gradient->weights + at;
            Floats sum = {0};
            for (ptrdiff_t input = end - 1; input >= first; input--) {
                sum += FLOATS_AT(slopes + input * stride);
                FLOATS_AT(slopes + input * stride) = sum;
            }
            for (ptrdiff_t input = first; input < end; input++) {
                FLOATS_AT(slopes + input * stride) -= means[input] * sum;
            }
        }
    }
}
