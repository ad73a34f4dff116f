/* Distances under WEKA's rules. A *sum* is a distance before any root is taken. */
#ifndef WEKALIKE_CLUSTER_DISTANCES_H
#define WEKALIKE_CLUSTER_DISTANCES_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum { TILE_ROWS = 32, VECTORS = 4 };
enum { NUMBERS, NUMBERS_WITH_GAPS, LABELS };

typedef struct {
    ptrdiff_t width;
    const uint8_t *kinds;
    const double *lows, *highs; /* of the scaled training rows */
    int squares;                /* Euclidean, or else Manhattan */
} Metric;

#define LANE_CODE "_distance_lanes.h"
#include "each_level.h"

#define nearest_at(level, ...) FOR_LEVEL(nearest_in_tile, level)(__VA_ARGS__)

#endif
