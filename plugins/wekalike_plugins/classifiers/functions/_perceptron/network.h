/* Networks in training, as the vector code of backpropagation.h sees them.
 *
 * The lanes of a vector hold either the same unit of several networks ("networks in lanes"), or
 * neighbouring units of one network ("units in lanes"). A *block* is one such vector of units.
 * A *link* is two blocks, the weights from one source into a block and their last steps.
 * With networks in lanes, a block may be two vectors long. Each is then a *part* of the networks.
 */
#ifndef WEKALIKE_NETWORK_H
#define WEKALIKE_NETWORK_H

#include <stddef.h>

typedef struct {
    ptrdiff_t sources, units, blocks;
    double *links;  /* [block][bias, then each source] */
    double *mirror; /* Units in lanes only: the same links as [block of sources][unit]. */
    double *values, *deltas, *gains; /* [block]; a gain is the rate times the delta. */
} Layer;

typedef struct {
    int units_in_lanes, numeric_class;
    int parts; /* 1 or 2 */
    ptrdiff_t depth;
    Layer *layers; /* From the input side. */
    /* One number per network: */
    double *rates, *rate_divisors, *momenta, *class_centres, *class_scales, *losses;
} Networks;

typedef struct {
    int number, of; /* Which part, of how many. */
    int by_unit;    /* Whether units are in the lanes, not networks. */
} Part;

#define LANE_CODE "backpropagation.h"
#include "each_level.h"

/* Pass rows through the networks, adding to their losses, and learn from each if asked to.
 * A row is its inputs, its class and its weight, each of them once per network. */
static inline void pass_rows(int level, const Networks *networks, const double *rows,
                             ptrdiff_t count, int learn) {
    (learn ? FOR_LEVEL(learn_rows, level) : FOR_LEVEL(score_rows, level))(networks, rows, count);
}

#endif
