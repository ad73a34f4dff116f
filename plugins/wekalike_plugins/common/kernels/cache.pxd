"""WEKA's kernel cache without its values.

Computing a value again costs less than fetching it, but the model's text reports the cache's hits.
The cache also remembers which way round a pair was first asked for, on which the last bit of a
radial kernel depends.

Of n rows, the pair low <= high has the key high + low * n. The key's remainder by the number of
buckets is its bucket and the quotient, plus 1, its tag. A place holds twice the tag, plus 1 if the
higher row came first. If no bucket has more keys than places, a table of all pairs does instead.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

cdef enum:
    PLACES = 4  # in a bucket
    MOST_PACKED_TAG = 0x7FFF
    NO_CACHE = -1
    FULL_CACHE = 0

cdef enum:
    UNSEEN, STRAIGHT, TURNED


cdef struct Origin:
    # Of the key low * n.
    uint32_t bucket
    uint32_t tag


cdef struct Cache:
    Py_ssize_t buckets  # or NO_CACHE or FULL_CACHE
    uint64_t* places  # bucket by bucket, the latest used first
    bint is_packed  # whether a bucket is one word, of four places of 16 bits
    const Origin* origins  # by low row
    uint8_t* table  # NULL, or by first and second row: UNSEEN, STRAIGHT or TURNED
    Py_ssize_t rows
    int64_t misses  # the evaluations that WEKA would have made


cdef struct Key:
    uint32_t bucket
    uint32_t place  # what a miss puts there


cdef inline Key key_of(const Cache* cache, uint32_t first, uint32_t second) noexcept nogil:
    cdef uint32_t low = first if first < second else second
    cdef Origin origin = cache.origins[low]
    cdef uint32_t bucket = origin.bucket + (first + second - low), tag = origin.tag
    if bucket >= cache.buckets:
        tag += bucket // <uint32_t>cache.buckets
        bucket %= <uint32_t>cache.buckets
    return Key(bucket, tag << 1 | (first > second))


cdef inline bint look_up(Cache* cache, Key key) noexcept nogil:
    """Ask for a pair's value. True if that was computed with the rows the other way round."""
    if not cache.is_packed:
        return _look_up_wide(cache, key)
    cdef uint64_t places = cache.places[key.bucket], ones = 0x0001000100010001ULL
    cdef uint64_t unlike = (places ^ (key.place * ones)) & ~ones
    cdef uint64_t matches = (unlike - ones) & ~unlike & (ones << 15)
    if not matches:
        cache.places[key.bucket] = places << 16 | key.place
        cache.misses += 1
        return False
    cdef uint64_t place = (matches & -matches) >> 15  # its lowest bit
    cdef uint64_t found = (key.place & ~1) + ((places & place) != 0)
    cache.places[key.bucket] = places ^ ((found ^ (places & 0xFFFF)) * (place | 1))
    return found != key.place


cdef inline bint _look_up_wide(Cache* cache, Key key) noexcept nogil:
    cdef uint64_t* places = cache.places + <Py_ssize_t>key.bucket * PLACES
    cdef Py_ssize_t place
    for place in range(PLACES):
        if places[place] >> 1 == key.place >> 1:
            places[0], places[place] = places[place], places[0]
            return places[0] != key.place
    places[0], places[1], places[2], places[3] = key.place, places[0], places[1], places[2]
    cache.misses += 1
    return False


cdef inline bint look_up_in_table(Cache* cache, uint32_t first, uint32_t second) noexcept nogil:
    cdef uint8_t state = cache.table[first * cache.rows + second]
    if state == UNSEEN:
        cache.table[second * cache.rows + first] = TURNED
        cache.table[first * cache.rows + second] = STRAIGHT
        cache.misses += 1
    return state == TURNED


cdef inline void touch(Cache* cache, Key key) noexcept nogil:
    """`look_up` in a packed cache, without its answer. Nothing branches, since hits are erratic."""
    cdef uint64_t places = cache.places[key.bucket], ones = 0x0001000100010001ULL
    cdef uint64_t unlike = (places ^ (key.place * ones)) & ~ones
    cdef uint64_t matches = (unlike - ones) & ~unlike & (ones << 15), is_miss = matches == 0
    cdef uint64_t place = (matches & -matches) >> 15
    cdef uint64_t after_hit = places ^ ((key.place ^ (places & 0xFFFF)) * (place | 1))
    cdef uint64_t after_miss = places << 16 | key.place
    cache.places[key.bucket] = after_hit ^ ((after_hit ^ after_miss) & -is_miss)
    cache.misses += is_miss


cdef inline bint request(Cache* cache, uint32_t first, uint32_t second) noexcept nogil:
    """`look_up`, for a cache of any size."""
    if cache.table:
        return look_up_in_table(cache, first, second)
    if cache.buckets <= 0:
        return cache.buckets == FULL_CACHE and first <= second
    return look_up(cache, key_of(cache, first, second))
