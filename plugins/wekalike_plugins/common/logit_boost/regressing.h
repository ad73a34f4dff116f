/* Regressions with columns in the lanes. Every sum runs in row order. */
#define sum_by_class AT_LEVEL(sum_by_class)
#define centre_responses AT_LEVEL(centre_responses)
#define add_rows AT_LEVEL(add_rows)
#define add_columns AT_LEVEL(add_columns)
#define add_all_rows AT_LEVEL(add_all_rows)
#define fit_columns AT_LEVEL(fit_columns)

#define CELLS_PER_CHUNK 4096 /* Rows are summed in chunks that stay in the cache. */

LANE_FUNCTION void sum_by_class(Regressions fit, const double *terms, double *totals) {
    for (ptrdiff_t first = 0; first < fit.classes; first += SUMS_AT_ONCE) {
        ptrdiff_t labels[SUMS_AT_ONCE];
        double sums[SUMS_AT_ONCE] = {0};
        for (int sum = 0; sum < SUMS_AT_ONCE; sum++) {
            labels[sum] = smaller(first + sum, fit.classes - 1);
        }
        for (ptrdiff_t place = 0; place < fit.count; place++) {
            for (int sum = 0; sum < SUMS_AT_ONCE; sum++) {
                sums[sum] += terms[labels[sum] * fit.stride + place];
            }
        }
        for (int sum = 0; sum < SUMS_AT_ONCE; sum++) totals[labels[sum]] = sums[sum];
    }
}

/* Scale the weights and take the responses' moments. Each response becomes weight * deviation. */
LANE_TARGET static void centre_responses(const Regressions *shared) {
    const Regressions fit = *shared;
    sum_by_class(fit, fit.weights, fit.total_weights);
    for (ptrdiff_t label = 0; label < fit.classes; label++) {
        double total = fit.total_weights[label], scale = total > 0 ? fit.count / total : 1;
        ptrdiff_t start = label * fit.stride;
        for (ptrdiff_t place = start; place < start + fit.count; place += LANES) {
            Lanes weight = *lanes_in(fit.weights, place) * scale;
            *lanes_in(fit.weights, place) = weight;
            *lanes_in(fit.products, place) = weight * *lanes_in(fit.responses, place);
        }
    }
    sum_by_class(fit, fit.weights, fit.total_weights);
    sum_by_class(fit, fit.products, fit.mean_responses);
    for (ptrdiff_t label = 0; label < fit.classes; label++) {
        double total = fit.total_weights[label];
        double mean = total > 0 ? fit.mean_responses[label] / total : 0;
        ptrdiff_t start = label * fit.stride;
        for (ptrdiff_t place = start; place < start + fit.count; place += LANES) {
            Lanes deviation = *lanes_in(fit.responses, place) - mean;
            Lanes weighted = *lanes_in(fit.weights, place) * deviation;
            *lanes_in(fit.responses, place) = weighted;
            *lanes_in(fit.products, place) = weighted * deviation;
        }
        fit.mean_responses[label] = mean;
    }
    sum_by_class(fit, fit.products, fit.response_variations);
}

/* Carry on the sums of a tile of classes and vectors of columns, over some rows. The tile's size
 * is a constant in every caller, so that its sums stay in registers.
 * The first pass sums for the means. The second sums, in the place of the slopes and losses,
 * each column's covariation with the response and its own variation. */
LANE_FUNCTION void add_rows(Regressions fit, ptrdiff_t label, int classes, ptrdiff_t column,
                            int vectors, ptrdiff_t start, ptrdiff_t stop, int second_pass) {
    Lanes means[2 * SUMS_AT_ONCE], covariations[SUMS_AT_ONCE], variations[SUMS_AT_ONCE];
    const ptrdiff_t corner = label * fit.width + column;
    for (int sum = 0; sum < classes * vectors; sum++) {
        ptrdiff_t slot = corner + sum % classes * fit.width + sum / classes * LANES;
        means[sum] = start > 0 || second_pass ? *lanes_in(fit.means, slot) : splat(0);
        if (!second_pass) continue;
        covariations[sum] = start > 0 ? *lanes_in(fit.slopes, slot) : splat(0);
        variations[sum] = start > 0 ? *lanes_in(fit.losses, slot) : splat(0);
    }
    for (ptrdiff_t place = start; place < stop; place++) {
        const Lanes *row = (const Lanes *)(fit.cells + column + fit.rows[place] * fit.width);
        for (int sum = 0; sum < classes * vectors; sum++) {
            ptrdiff_t entry = (label + sum % classes) * fit.stride + place;
            if (second_pass) {
                Lanes deviations = row[sum / classes] - means[sum];
                covariations[sum] += fit.responses[entry] * deviations;
                variations[sum] += (fit.weights[entry] * deviations) * deviations;
            } else {
                means[sum] += fit.weights[entry] * row[sum / classes];
            }
        }
    }
    for (int sum = 0; sum < classes * vectors; sum++) {
        ptrdiff_t slot = corner + sum % classes * fit.width + sum / classes * LANES;
        if (second_pass) {
            *lanes_in(fit.slopes, slot) = covariations[sum];
            *lanes_in(fit.losses, slot) = variations[sum];
        } else {
            *lanes_in(fit.means, slot) = means[sum];
        }
    }
}

/* All columns for a few classes, in tiles as wide as the registers allow. */
LANE_FUNCTION void add_columns(Regressions fit, ptrdiff_t label, int classes, ptrdiff_t start,
                               ptrdiff_t stop, int second_pass) {
    const int widest = (second_pass ? 1 : 2) * SUMS_AT_ONCE / classes;
    ptrdiff_t column = 0;
    for (; column + (widest - 1) * LANES < fit.columns; column += widest * LANES) {
        add_rows(fit, label, classes, column, widest, start, stop, second_pass);
    }
    for (; widest > 2 && column + LANES < fit.columns; column += 2 * LANES) {
        add_rows(fit, label, classes, column, 2, start, stop, second_pass);
    }
    if (widest > 1 && column < fit.columns) {
        add_rows(fit, label, classes, column, 1, start, stop, second_pass);
    }
}

LANE_FUNCTION void add_all_rows(Regressions fit, int second_pass) {
    const ptrdiff_t chunk = 32 + CELLS_PER_CHUNK / fit.width;
    /* A first chunk runs even without rows, to set the sums to 0. */
    for (ptrdiff_t start = 0; start == 0 || start < fit.count; start += chunk) {
        const ptrdiff_t stop = smaller(start + chunk, fit.count);
        for (ptrdiff_t label = 0; label < fit.classes; label += SUMS_AT_ONCE) {
            switch (fit.classes - label) {
                case 1: add_columns(fit, label, 1, start, stop, second_pass); break;
                case 2: add_columns(fit, label, 2, start, stop, second_pass); break;
                case 3: add_columns(fit, label, 3, start, stop, second_pass); break;
                default: add_columns(fit, label, SUMS_AT_ONCE, start, stop, second_pass);
            }
        }
    }
}

/* The responses must have been centred. */
LANE_TARGET static void fit_columns(const Regressions *shared) {
    const Regressions fit = *shared;
    add_all_rows(fit, 0);
    for (ptrdiff_t label = 0; label < fit.classes; label++) {
        Lanes total = splat(fit.total_weights[label]);
        for (ptrdiff_t column = 0; column < fit.columns; column += LANES) {
            Lanes *means = lanes_in(fit.means, label * fit.width + column);
            *means = choose(total > 0.0, *means / total, splat(0));
        }
    }
    add_all_rows(fit, 1);
    for (ptrdiff_t label = 0; label < fit.classes; label++) {
        for (ptrdiff_t column = 0; column < fit.columns; column += LANES) {
            Lanes *slopes = lanes_in(fit.slopes, label * fit.width + column);
            Lanes *losses = lanes_in(fit.losses, label * fit.width + column);
            Lanes covariations = *slopes, variations = *losses;
            *slopes = covariations / variations;
            *losses = choose(variations == 0.0, splat(NAN),
                             fit.response_variations[label] - *slopes * covariations);
        }
    }
}
