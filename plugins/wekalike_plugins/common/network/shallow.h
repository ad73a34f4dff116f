/* The loops of a network with one hidden layer, compiled once for each vector level.
 *
 * Lanes always lie across independent results, never along a sum, so all levels give equal bits.
 */
#ifndef WEKALIKE_SHALLOW_H
#define WEKALIKE_SHALLOW_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { WIDEST_VECTOR = 16 }; /* in floats; every stride is a multiple of it */

/* The inputs of each binned column are those from its start to the next: one for each knot. */
typedef struct {
    const ptrdiff_t *starts;
    ptrdiff_t columns;
} Knots;

/* Encoded rows. One-hot attributes are not spelt out: `hot` lists the inputs that are 1. */
typedef struct {
    const float *numbers;
    const int32_t *hot; /* -1 for a missing value */
    ptrdiff_t count, numbers_per_row, hot_per_row;
    const float *positions; /* By binned column; 2.5 is halfway from its third knot to the next. */
    Knots knots;
} Rows;

/* A row of weights per input and a last row of biases, each padded with zeros to `stride`. */
typedef struct {
    float *weights;
    ptrdiff_t inputs, units, stride;
} Layer;

typedef struct {
    Layer hidden, output;
    int rectified; /* Hidden units are ReLU, and otherwise logistic. */
} Network;

/* What the passes leave behind for each row, at the layers' strides. */
typedef struct {
    float *hidden, *outputs, *hidden_errors;
} Signals;

/* A matrix that can be read in either orientation. */
typedef struct {
    const float *cells;
    ptrdiff_t rows, columns, row_step, column_step;
} Matrix;

typedef struct {
    float rate;          /* The learning rate over the bias correction of the mean. */
    float square_factor; /* One over the bias correction of the mean square. */
} AdamStep;

/* The state of row-by-row training beside the weights. */
typedef struct {
    float rate, momentum;
    float *hidden_steps, *output_steps;
    float *transposed, *transposed_steps; /* The output weights with a row per output. */
    float *one_hot;                       /* Zeros, one per input that is not a number. */
} Momentum;

typedef struct {
    void (*forward)(const Network *, Rows, Signals);
    void (*logistic)(float *, ptrdiff_t);
    void (*softmax_rows)(float *, ptrdiff_t, const Layer *);
    void (*find_gradient)(const Network *, Rows, Signals, float *, Network *);
    void (*adam_update)(float *, const float *, float *, float *, ptrdiff_t, AdamStep);
    void (*knots_from_ramps)(const Layer *, Knots, const float *);
    void (*ramp_gradient)(const Layer *, Knots, const float *);
    void (*learn_row)(const Network *, const Rows *, ptrdiff_t, const float *, float,
                      const Signals *, const Momentum *);
} Loops;

#define ADAM_MEAN_DECAY 0.9f
#define ADAM_SQUARE_DECAY 0.999f
#define ADAM_EPSILON 1e-8f

/* Keeps decaying values off the subnormal numbers, on which some processors crawl. */
#define NEGLIGIBLE 1e-30f

#define LANE_CODE "loops.h"
#include "each_level.h"

static inline Loops best_loops(void) { return FOR_LEVEL(loops, simd_level()); }

#endif
