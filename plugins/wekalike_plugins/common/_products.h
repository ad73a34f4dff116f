#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { TILE_ROWS = 4, TILE_VECTORS = 3, STRIP_TERMS = 128 };

/* sums += left @ right. A stride leads to the next row, and a step to the next column. */
typedef struct {
    double *sums;
    const double *left, *right;
    ptrdiff_t sums_stride, left_stride, left_step, right_stride;
    ptrdiff_t rows, terms, width;
} Product;

#define LANE_CODE "_product_lanes.h"
#include "each_level.h"

#define add_matrix_product_at(level, ...) FOR_LEVEL(add_matrix_product, level)(__VA_ARGS__)
