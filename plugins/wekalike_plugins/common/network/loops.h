/* What shallow.h compiles once for each vector level. */

#include "float_lanes.h"
#include "products.h"
#include "ramps.h"
#include "forward.h"
#include "training.h"

static const Loops AT_LEVEL(loops) = {
    forward, logistic, softmax_rows, find_gradient, adam_update, knots_from_ramps, ramp_gradient,
    learn_row,
};

/* These are also the fields of Loops. */
#undef forward
#undef logistic
#undef softmax_rows
#undef find_gradient
#undef adam_update
#undef knots_from_ramps
#undef ramp_gradient
#undef learn_row
