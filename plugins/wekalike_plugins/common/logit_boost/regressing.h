/* Regressions with columns in the lanes. Every sum runs in row order. */
#define sum_by_class AT_LEVEL(sum_by_class)
#define centre_responses AT_LEVEL(centre_responses)
#define add_rows AT_LEVEL(add_rows)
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

/* Carry on the sums of SUMS_AT_ONCE pairs of a class and a vector of columns, over some rows.
 * The first pass sums for the means. The second sums, in the place of the slopes and losses,
 * each column's covariation with the response and its own variation. */
LANE_FUNCTION void add_rows(Regressions fit, const ptrdiff_t *labels, const ptrdiff_t *columns,
                            ptrdiff_t start, ptrdiff_t stop, int second_pass) {
    Lanes means[SUMS_AT_ONCE], covariations[SUMS_AT_ONCE], variations[SUMS_AT_ONCE];
    for (int pair = 0; pair < SUMS_AT_ONCE; pair++) {
        ptrdiff_t slot = labels[pair] * fit.width + columns[pair];
        means[pair] = start > 0 || second_pass ? *lanes_in(fit.means, slot) : splat(0);
        covariations[pair] = start > 0 ? *lanes_in(fit.slopes, slot) : splat(0);
        variations[pair] = start > 0 ? *lanes_in(fit.losses, slot) : splat(0);
    }
    for (ptrdiff_t place = start; place < stop; place++) {
        const double *row = fit.cells + fit.rows[place] * fit.width;
        for (int pair = 0; pair < SUMS_AT_ONCE; pair++) {
            ptrdiff_t entry = labels[pair] * fit.stride + place;
            Lanes values = *(const Lanes *)(row + columns[pair]);
            if (second_pass) {
                Lanes deviations = values - means[pair];
                covariations[pair] += fit.responses[entry] * deviations;
                variations[pair] += (fit.weights[entry] * deviations) * deviations;
            } else {
                means[pair] += fit.weights[entry] * values;
            }
        }
    }
    for (int pair = 0; pair < SUMS_AT_ONCE; pair++) {
        ptrdiff_t slot = labels[pair] * fit.width + columns[pair];
        if (second_pass) {
            *lanes_in(fit.slopes, slot) = covariations[pair];
            *lanes_in(fit.losses, slot) = variations[pair];
        } else {
            *lanes_in(fit.means, slot) = means[pair];
        }
    }
}

LANE_FUNCTION void add_all_rows(Regressions fit, int second_pass) {
    const ptrdiff_t chunk = 32 + CELLS_PER_CHUNK / fit.width;
    /* A first chunk runs even without rows, to set the sums to 0. */
    for (ptrdiff_t start = 0; start == 0 || start < fit.count; start += chunk) {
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
            add_rows(fit, labels, columns, start, smaller(start + chunk, fit.count), second_pass);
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
