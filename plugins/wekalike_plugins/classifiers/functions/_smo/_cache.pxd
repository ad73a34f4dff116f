"""WEKA's kernel cache without its values.

Computing a value again costs less than fetching it, but the model's text reports the cache's hits.
The cache also remembers which way round a pair was first asked for, on which the last bit of a
radial kernel depends.

Of n rows, the pair low <= high has the key high + low * n. The key's remainder by the number of
buckets is its bucket and the quotient, plus 1, its tag. A place holds twice the tag, plus 1 if the
higher row came first.
"""

from libc.stdint cimport int64_t, uint32_t

cdef enum:
    PLACES = 4  # in a bucket
    NO_CACHE = -1
    FULL_CACHE = 0


cdef struct Origin:
    # Of the key low * n.
    uint32_t bucket
    uint32_t tag


cdef struct Cache:
    Py_ssize_t buckets
    uint32_t* places
    const Origin* origins  # by low row
    int64_t misses


cdef inline bint request(Cache* cache, uint32_t first, uint32_t second) noexcept nogil:
    """Ask for a pair's value. True if that was computed with the rows the other way round."""
    cdef uint32_t higher_first = first > second
    if cache.buckets <= 0:
        return cache.buckets == FULL_CACHE and not higher_first
    cdef Origin origin = cache.origins[min(first, second)]
    cdef uint32_t bucket = origin.bucket + max(first, second), tag = origin.tag
    if bucket >= cache.buckets:
        tag += bucket // <uint32_t>cache.buckets
        bucket %= <uint32_t>cache.buckets
    cdef uint32_t* places = cache.places + <Py_ssize_t>bucket * PLACES
    cdef Py_ssize_t place
    if places[0] >> 1 == tag:
        return places[0] & 1 != higher_first
    for place in range(1, PLACES):
        if places[place] >> 1 == tag:
            places[0], places[place] = places[place], places[0]
            return places[0] & 1 != higher_first
    for place in range(PLACES - 1, 0, -1):
        places[place] = places[place - 1]
    places[0] = tag << 1 | higher_first
    cache.misses += 1
    return False
