/* The functions of rows_in_lanes.h, at the vector level that the caller names. */
#define LANE_CODE "rows_in_lanes.h"
#include "each_level.h"

#define add_products_at(level, ...) FOR_LEVEL(add_products, level)(__VA_ARGS__)
#define exponentiate_at(level, ...) FOR_LEVEL(exponentiate, level)(__VA_ARGS__)
