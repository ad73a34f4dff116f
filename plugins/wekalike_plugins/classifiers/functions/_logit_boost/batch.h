/* The vector code of LogitBoost, compiled for each level. */
#ifndef WEKALIKE_BATCH_H
#define WEKALIKE_BATCH_H

#include <stddef.h>

/* Some rows of a matrix. Arrays by class and row are [class][stride], padded to whole vectors. */
typedef struct {
    const double *cells;
    const ptrdiff_t *rows;
    ptrdiff_t width, count, classes, stride; /* `width` includes the padding of each row. */
    double *targets, *weights;               /* [stride] */
    double *scores, *probabilities;
    double *terms; /* Room for a vector per class. */
} Batch;

/* A line per class: offset + slope * the value in its column. */
typedef struct {
    const ptrdiff_t *columns;
    const double *offsets, *slopes;
} Lines;

/* Weighted regressions of a response on each column, for several classes on the same rows. */
typedef struct {
    const ptrdiff_t *rows;
    ptrdiff_t count, classes, columns;
    const double *weights, *weighted_deviations; /* [class][stride] */
    const double *total_weights;                 /* [class] */
    double *means, *covariations, *variations;   /* [class][width] */
} Regressions;

#define LANE_CODE "vector_steps.h"
#include "each_level.h"

#define add_lines_at(level, ...) FOR_LEVEL(add_lines, level)(__VA_ARGS__)
#define score_at(level, ...) FOR_LEVEL(score_rows, level)(__VA_ARGS__)
#define respond_at(level, ...) FOR_LEVEL(respond, level)(__VA_ARGS__)
#define regress_at(level, ...) FOR_LEVEL(regress, level)(__VA_ARGS__)

#endif
