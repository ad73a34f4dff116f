/* Scores, probabilities and working values, with rows in the lanes. */
#define copy_sparse_column AT_LEVEL(copy_sparse_column)
#define copy_column AT_LEVEL(copy_column)
#define per_class AT_LEVEL(per_class)
#define add_centred AT_LEVEL(add_centred)
#define set_probabilities AT_LEVEL(set_probabilities)
#define add_round AT_LEVEL(add_round)
#define score_rows AT_LEVEL(score_rows)
#define working_values AT_LEVEL(working_values)

#define RESPONSE_LIMIT 3.0
#define LARGEST_CELL 1e200 /* An infinite value would make the scores NaN. */
#define ROWS_PER_BLOCK 128 /* These stay in the cache while one column after another is read. */

LANE_FUNCTION void copy_sparse_column(Batch batch, ptrdiff_t column, ptrdiff_t start,
                                      ptrdiff_t stop, double *values) {
    const ptrdiff_t end = batch.starts[column + 1];
    ptrdiff_t entry = batch.starts[column], high = end;
    while (entry < high) {
        ptrdiff_t middle = (entry + high) / 2;
        if (batch.places[middle] < start) {
            entry = middle + 1;
        } else {
            high = middle;
        }
    }
    memset(values + start, 0, sizeof(double) * (stop - start));
    for (; entry < end && batch.places[entry] < stop; entry++) {
        values[batch.places[entry]] = batch.cells[entry];
    }
}

LANE_FUNCTION void copy_column(Batch batch, ptrdiff_t column, ptrdiff_t start, ptrdiff_t stop,
                               double *values) {
    if (batch.starts) {
        copy_sparse_column(batch, column, start, stop, values);
        return;
    }
    for (ptrdiff_t place = start; place < stop; place++) {
        values[place] = batch.cells[batch.rows[place] * batch.width + column];
    }
}

/* A division is slow, and by a power of two the product has the same bits. */
LANE_FUNCTION Lanes per_class(Lanes values, ptrdiff_t classes) {
    return classes & (classes - 1) ? values / (double)classes : values * (1.0 / classes);
}

/* Add each class's line, centred, to its scores. The probabilities' place is free at this point,
 * and holds the column's values: those of class j begin at j * `spacing`. */
LANE_FUNCTION void add_centred(Batch batch, const double *offsets, const double *slopes,
                               ptrdiff_t spacing, ptrdiff_t start, ptrdiff_t stop) {
    for (ptrdiff_t first = start; first < stop; first += LANES) {
        Lanes total = splat(0);
        for (ptrdiff_t label = 0; label < batch.classes; label++) {
            Lanes values = *lanes_in(batch.probabilities, label * spacing + first);
            total += offsets[label] + slopes[label] * values;
        }
        Lanes mean = per_class(total, batch.classes);
        for (ptrdiff_t label = 0; label < batch.classes; label++) {
            Lanes values = *lanes_in(batch.probabilities, label * spacing + first);
            Lanes deviation = (offsets[label] + slopes[label] * values) - mean;
            *lanes_in(batch.scores, label * batch.stride + first) +=
                per_class(deviation * (batch.classes - 1.0), batch.classes);
        }
    }
}

LANE_FUNCTION void set_probabilities(Batch batch, ptrdiff_t start, ptrdiff_t stop) {
    const ptrdiff_t end = batch.classes * batch.stride;
    for (ptrdiff_t first = start; first < stop; first += LANES) {
        Lanes highest = *lanes_in(batch.scores, first), total = splat(0);
        for (ptrdiff_t place = first + batch.stride; place < end; place += batch.stride) {
            Lanes value = *lanes_in(batch.scores, place);
            highest = choose(value > highest, value, highest);
        }
        for (ptrdiff_t place = first; place < end; place += batch.stride) {
            Lanes exponent = *lanes_in(batch.scores, place) - highest;
            *lanes_in(batch.probabilities, place) = lanes_exp(exponent);
            if (in_any_lane(exponent < -600.0)) {
                for (int lane = 0; lane < LANES && first + lane < stop; lane++) {
                    batch.probabilities[place + lane] = java_exp(LANE_OF(exponent, lane));
                }
            }
            total += *lanes_in(batch.probabilities, place);
        }
        for (ptrdiff_t place = first; place < end; place += batch.stride) {
            *lanes_in(batch.probabilities, place) /= total;
        }
    }
}

/* Add one round's lines to the running scores, and renew the probabilities. */
LANE_TARGET static void add_round(const Batch *shared, Lines lines) {
    const Batch batch = *shared;
    for (ptrdiff_t start = 0; start < batch.count; start += ROWS_PER_BLOCK) {
        ptrdiff_t stop = smaller(start + ROWS_PER_BLOCK, batch.count);
        for (ptrdiff_t label = 0; label < batch.classes; label++) {
            double *values = batch.probabilities + label * batch.stride;
            copy_column(batch, lines.columns[label], start, stop, values);
        }
        add_centred(batch, lines.offsets, lines.slopes, batch.stride, start, stop);
        set_probabilities(batch, start, stop);
    }
}

/* Set scores and probabilities from the listed `lines` of [line][offset or slope][class], each of
 * which reads its entry of `columns`. */
LANE_TARGET static void score_rows(const Batch *shared, const double *model, const ptrdiff_t *lines,
                                   const ptrdiff_t *columns, ptrdiff_t column_count) {
    const Batch batch = *shared;
    memset(batch.scores, 0, sizeof(double) * batch.classes * batch.stride);
    for (ptrdiff_t start = 0; start < batch.count; start += ROWS_PER_BLOCK) {
        ptrdiff_t stop = smaller(start + ROWS_PER_BLOCK, batch.count);
        for (ptrdiff_t listed = 0; listed < column_count; listed++) {
            const double *offsets = model + lines[listed] * 2 * batch.classes;
            copy_column(batch, columns[listed], start, stop, batch.probabilities);
            for (ptrdiff_t first = start; first < stop; first += LANES) {
                Lanes *values = lanes_in(batch.probabilities, first);
                *values = choose(*values > LARGEST_CELL, splat(LARGEST_CELL), *values);
                *values = choose(*values < -LARGEST_CELL, splat(-LARGEST_CELL), *values);
            }
            add_centred(batch, offsets, offsets + batch.classes, 0, start, stop);
        }
        set_probabilities(batch, start, stop);
    }
}

/* The working response and weight of every class and row. */
LANE_TARGET static void working_values(const Batch *shared, double *responses, double *weights) {
    const Batch batch = *shared;
    for (ptrdiff_t label = 0; label < batch.classes; label++) {
        for (ptrdiff_t first = 0; first < batch.count; first += LANES) {
            ptrdiff_t place = label * batch.stride + first;
            LaneBits in_class = *lanes_in(batch.targets, first) == (double)label;
            Lanes probability = *lanes_in(batch.probabilities, place);
            Lanes size = 1.0 / choose(in_class, probability, 1.0 - probability);
            size = choose(size > RESPONSE_LIMIT, splat(RESPONSE_LIMIT), size);
            Lanes response = choose(in_class, size, -size);
            Lanes residual = choose(in_class, splat(1), splat(0)) - probability;
            *lanes_in(responses, place) = response;
            *lanes_in(weights, place) = *lanes_in(batch.weights, first) * (residual / response);
        }
    }
}
