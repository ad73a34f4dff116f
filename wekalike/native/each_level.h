/* Compiles the header that LANE_CODE names once for each vector level, on top of lanes.h:
 *
 *     #define LANE_CODE "kernel.h"
 *     #include "each_level.h"
 *
 * That header starts each function with LANE_FUNCTION, and gives it a name per level with
 * `#define work AT_LEVEL(work)`. Callers then take `FOR_LEVEL(work, simd_level())`.
 */
#ifndef WEKALIKE_EACH_LEVEL_H
#define WEKALIKE_EACH_LEVEL_H

#include <stddef.h>

#include "simd.h"

#if defined(__GNUC__) || defined(__clang__)
#define LANE_INLINE static inline __attribute__((always_inline))
#define PLAIN_LANES 2 /* Every 64-bit processor has these; elsewhere the compiler splits them. */
#else
#define LANE_INLINE static inline
#define PLAIN_LANES 1
#endif
#define LANE_FUNCTION LANE_TARGET LANE_INLINE

#ifdef WEKALIKE_X86_SIMD
#include <immintrin.h>

#define FOR_LEVEL(name, level) \
    ((level) == SIMD_AVX512 ? name##_avx512 : (level) == SIMD_AVX2 ? name##_avx2 : name##_plain)
#else
#define FOR_LEVEL(name, level) name##_plain
#endif

/* How many doubles a vector holds at a level. */
static inline int lanes_at(int level) {
    return level == SIMD_AVX512 ? 8 : level == SIMD_AVX2 ? 4 : PLAIN_LANES;
}

static inline ptrdiff_t smaller(ptrdiff_t one, ptrdiff_t other) { return one < other ? one : other; }

#endif

#define LANES PLAIN_LANES
#define LANE_TARGET
#define AT_LEVEL(name) name##_plain
#include "lanes.h"
#include LANE_CODE
#undef LANES
#undef LANE_TARGET
#undef AT_LEVEL

#ifdef WEKALIKE_X86_SIMD
#define LANES 4
#define LANE_TARGET __attribute__((target("avx2")))
#define AT_LEVEL(name) name##_avx2
#include "lanes.h"
#include LANE_CODE
#undef LANES
#undef LANE_TARGET
#undef AT_LEVEL

#define LANES 8
#define LANE_TARGET __attribute__((target("avx512f,avx512dq,avx512vl")))
#define AT_LEVEL(name) name##_avx512
#include "lanes.h"
#include LANE_CODE
#undef LANES
#undef LANE_TARGET
#undef AT_LEVEL
#endif

#undef LANE_CODE
#define LANE_TYPES_DEFINED
