/* The steps of a LogitBoost round. Scoring has rows in the lanes, and regression has columns. */
#define lanes_in AT_LEVEL(lanes_in)
#define column_values AT_LEVEL(column_values)
#define add_centred_terms AT_LEVEL(add_centred_terms)
#define set_probabilities AT_LEVEL(set_probabilities)
#define add_lines AT_LEVEL(add_lines)
#define score_rows AT_LEVEL(score_rows)
#define respond AT_LEVEL(respond)
#define add_rows AT_LEVEL(add_rows)
#define add_all_rows AT_LEVEL(add_all_rows)
#define regress AT_LEVEL(regress)

#define Z_LIMIT 3.0
#define SUMS_AT_ONCE 4       /* Enough independent sums to hide the latency of an addition. */
#define CELLS_PER_CHUNK 4096 /* Rows are summed in chunks that stay in the cache. */

LANE_FUNCTION Lanes *lanes_in(double *array, ptrdiff_t place) { return (Lanes *)(array + place); }

/* One column of the rows from `first` on. Lanes past the end repeat the last row. */
LANE_FUNCTION Lanes column_values(Batch batch, ptrdiff_t first, ptrdiff_t column) {
    Lanes values = splat(0);
    for (int lane = 0; lane < LANES; lane++) {
        ptrdiff_t place = first + lane < batch.count ? first + lane : batch.count - 1;
        LANE_OF(values, lane) = batch.cells[batch.rows[place] * batch.width + column];
    }
    return values;
}

LANE_FUNCTION void add_centred_terms(Batch batch, ptrdiff_t first) {
    const Lanes *terms = (const Lanes *)batch.terms;
    const double classes = (double)batch.classes;
    Lanes total = splat(0);
    for (ptrdiff_t label = 0; label < batch.classes; label++) total += terms[label];
    Lanes mean = total / classes;
    for (ptrdiff_t label = 0; label < batch.classes; label++) {
        Lanes centred = ((terms[label] - mean) * (classes - 1)) / classes;
        *lanes_in(batch.scores, label * batch.stride + first) += centred;
    }
}

LANE_FUNCTION void set_probabilities(Batch batch, ptrdiff_t first) {
    const ptrdiff_t end = batch.classes * batch.stride;
    Lanes highest = *lanes_in(batch.scores, first), lowest = highest, total = splat(0);
    for (ptrdiff_t place = first + batch.stride; place < end; place += batch.stride) {
        Lanes value = *lanes_in(batch.scores, place);
        highest = choose(value > highest, value, highest);
        lowest = choose(value < lowest, value, lowest);
    }
    Lanes range = highest - lowest;
    int bounded = 1;
    for (int lane = 0; lane < LANES; lane++) bounded &= LANE_OF(range, lane) <= 600;
    for (ptrdiff_t place = first; place < end; place += batch.stride) {
        Lanes exponent = *lanes_in(batch.scores, place) - highest;
        *lanes_in(batch.probabilities, place) = lanes_exp(exponent);
        for (int lane = 0; !bounded && lane < LANES; lane++) {
            batch.probabilities[place + lane] =
                java_exp(batch.scores[place + lane] - LANE_OF(highest, lane));
        }
        total += *lanes_in(batch.probabilities, place);
    }
    for (ptrdiff_t place = first; place < end; place += batch.stride) {
        *lanes_in(batch.probabilities, place) /= total;
    }
}

/* Add one round's lines to the running scores, and renew the probabilities. */
LANE_TARGET static void add_lines(const Batch *shared, Lines lines) {
    const Batch batch = *shared;
    for (ptrdiff_t first = 0; first < batch.count; first += LANES) {
        for (ptrdiff_t label = 0; label < batch.classes; label++) {
            Lanes values = column_values(batch, first, lines.columns[label]);
            ((Lanes *)batch.terms)[label] = lines.offsets[label] + lines.slopes[label] * values;
        }
        add_centred_terms(batch, first);
    }
    for (ptrdiff_t first = 0; first < batch.count; first += LANES) set_probabilities(batch, first);
}

/* Set scores and probabilities from the listed columns of a model. */
LANE_TARGET static void score_rows(const Batch *shared, const double *model,
                                   const ptrdiff_t *columns, ptrdiff_t column_count) {
    const Batch batch = *shared;
    memset(batch.scores, 0, sizeof(double) * batch.classes * batch.stride);
    for (ptrdiff_t first = 0; first < batch.count; first += LANES) {
        for (ptrdiff_t listed = 0; listed < column_count; listed++) {
            const double *offsets = model + columns[listed] * 2 * batch.classes;
            const double *slopes = offsets + batch.classes;
            Lanes values = column_values(batch, first, columns[listed]);
            for (ptrdiff_t label = 0; label < batch.classes; label++) {
                ((Lanes *)batch.terms)[label] = offsets[label] + slopes[label] * values;
            }
            add_centred_terms(batch, first);
        }
    }
    for (ptrdiff_t first = 0; first < batch.count; first += LANES) set_probabilities(batch, first);
}

/* The working response and weight of every class and row. */
LANE_TARGET static void respond(const Batch *shared, double *responses, double *weights) {
    const Batch batch = *shared;
    for (ptrdiff_t label = 0; label < batch.classes; label++) {
        for (ptrdiff_t first = 0; first < batch.count; first += LANES) {
            ptrdiff_t place = label * batch.stride + first;
            LaneBits in_class = *lanes_in(batch.targets, first) == (double)label;
            Lanes probability = *lanes_in(batch.probabilities, place);
            Lanes size = 1.0 / choose(in_class, probability, 1.0 - probability);
            size = choose(size > Z_LIMIT, splat(Z_LIMIT), size);
            Lanes response = choose(in_class, size, -size);
            Lanes residual = choose(in_class, splat(1), splat(0)) - probability;
            *lanes_in(responses, place) = response;
            *lanes_in(weights, place) = *lanes_in(batch.weights, first) * (residual / response);
        }
    }
}

/* Carry on the sums of SUMS_AT_ONCE pairs of a class and a vector of columns, over some rows.
 * The first pass sums for the means, and the second sums the moments about them. */
LANE_FUNCTION void add_rows(Batch batch, Regressions fit, const ptrdiff_t *labels,
                            const ptrdiff_t *columns, ptrdiff_t start, ptrdiff_t stop,
                            int second_pass) {
    Lanes means[SUMS_AT_ONCE], covariations[SUMS_AT_ONCE], variations[SUMS_AT_ONCE];
    for (int pair = 0; pair < SUMS_AT_ONCE; pair++) {
        ptrdiff_t slot = labels[pair] * batch.width + columns[pair];
        means[pair] = *lanes_in(fit.means, slot);
        covariations[pair] = *lanes_in(fit.covariations, slot);
        variations[pair] = *lanes_in(fit.variations, slot);
    }
    for (ptrdiff_t place = start; place < stop; place++) {
        const double *row = batch.cells + fit.rows[place] * batch.width;
        for (int pair = 0; pair < SUMS_AT_ONCE; pair++) {
            ptrdiff_t entry = labels[pair] * batch.stride + place;
            Lanes values = *(const Lanes *)(row + columns[pair]);
            if (second_pass) {
                Lanes deviations = values - means[pair];
                covariations[pair] += fit.weighted_deviations[entry] * deviations;
                variations[pair] += (fit.weights[entry] * deviations) * deviations;
            } else {
                means[pair] += fit.weights[entry] * values;
            }
        }
    }
    for (int pair = 0; pair < SUMS_AT_ONCE; pair++) {
        ptrdiff_t slot = labels[pair] * batch.width + columns[pair];
        *lanes_in(fit.means, slot) = means[pair];
        *lanes_in(fit.covariations, slot) = covariations[pair];
        *lanes_in(fit.variations, slot) = variations[pair];
    }
}

LANE_FUNCTION void add_all_rows(Batch batch, Regressions fit, int second_pass) {
    const ptrdiff_t chunk = 32 + CELLS_PER_CHUNK / batch.width;
    for (ptrdiff_t start = 0; start < fit.count; start += chunk) {
        ptrdiff_t stop = start + chunk < fit.count ? start + chunk : fit.count;
        ptrdiff_t label = 0, column = 0, labels[SUMS_AT_ONCE], columns[SUMS_AT_ONCE];
        while (column < fit.columns) {
            /* When the pairs run out, the first is repeated, and stores the same sums again. */
            for (int pair = 0; pair < SUMS_AT_ONCE; pair++) {
                labels[pair] = column < fit.columns ? label : labels[0];
                columns[pair] = column < fit.columns ? column : columns[0];
                if (++label == fit.classes) {
                    label = 0;
                    column += LANES;
                }
            }
            add_rows(batch, fit, labels, columns, start, stop, second_pass);
        }
    }
}

/* Set each column's weighted mean, its covariation with the response, and its own variation. */
LANE_TARGET static void regress(const Batch *batch, const Regressions *fit) {
    const size_t size = sizeof(double) * fit->classes * batch->width;
    memset(fit->means, 0, size);
    memset(fit->covariations, 0, size);
    memset(fit->variations, 0, size);
    add_all_rows(*batch, *fit, 0);
    for (ptrdiff_t label = 0; label < fit->classes; label++) {
        double total = fit->total_weights[label];
        for (ptrdiff_t column = 0; column < fit->columns; column += LANES) {
            Lanes *means = lanes_in(fit->means, label * batch->width + column);
            *means = choose(splat(total) > 0.0, *means / total, splat(0));
        }
    }
    add_all_rows(*batch, *fit, 1);
}
