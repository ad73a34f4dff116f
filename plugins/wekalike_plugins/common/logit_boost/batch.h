/* Some rows of a matrix, with their scores and probabilities. scoring.h has the vector code. */
#ifndef WEKALIKE_BATCH_H
#define WEKALIKE_BATCH_H

#include <stddef.h>
#include <stdint.h>

/* `width` and `stride` are padded to whole vectors; in prediction, `width` need not be. */
typedef struct {
    const double *cells; /* [row][width] */
    const ptrdiff_t *rows;
    /* Unless these are NULL, the cells are sparse: column c lists those from starts[c] up to
     * starts[c + 1], at rising `places` among the rows. The `rows` then count up from 0. */
    const ptrdiff_t *starts;
    const int32_t *places;
    ptrdiff_t width, count, classes, stride;
    double *targets, *weights;      /* [stride] */
    double *scores, *probabilities; /* [class][stride] */
} Batch;

/* A line per class: offset + slope * the value in its column. */
typedef struct {
    const ptrdiff_t *columns;
    const double *offsets, *slopes;
} Lines;

#define LANE_CODE "scoring.h"
#include "each_level.h"

#define add_round_at(level, ...) FOR_LEVEL(add_round, level)(__VA_ARGS__)
#define score_at(level, ...) FOR_LEVEL(score_rows, level)(__VA_ARGS__)
#define working_values_at(level, ...) FOR_LEVEL(working_values, level)(__VA_ARGS__)

#endif
