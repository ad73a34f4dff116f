/* Weighted least squares of each class's responses on each column. regressing.h does the work. */
#ifndef WEKALIKE_REGRESSIONS_H
#define WEKALIKE_REGRESSIONS_H

#include <stddef.h>

#define SUMS_AT_ONCE 4 /* Enough independent sums to hide the latency of an addition. */

typedef struct {
    const double *cells; /* [row][width] */
    const ptrdiff_t *rows;
    ptrdiff_t count, stride, columns, width, classes;
    /* [class][stride]. The weights get scaled to a mean of 1; the products are scratch. */
    double *responses, *weights, *products;
    /* [class] */
    double *total_weights, *mean_responses, *response_variations;
    /* [class][width]. A loss is the weighted squared error, or NaN if the column is constant. */
    double *means, *slopes, *losses;
} Regressions;

#define LANE_CODE "regressing.h"
#include "each_level.h"

#define centre_responses_at(level, ...) FOR_LEVEL(centre_responses, level)(__VA_ARGS__)
#define fit_columns_at(level, ...) FOR_LEVEL(fit_columns, level)(__VA_ARGS__)

#endif
