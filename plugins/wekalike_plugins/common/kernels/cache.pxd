"""WEKA's kernel cache without its values.

Computing a value again costs less than fetching it, but the model's text reports the cache's hits.
The cache also remembers which way round a pair was first asked for, on which the last bit of a
radial kernel depends.

Of n rows, the pair low <= high has the key high + low * n. The key's remainder by the number of
buckets is its bucket and the quotient, plus 1, its tag. A place holds twice the tag, plus 1 if the
higher row came first.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t

cdef enum:
    PLACES = 4  # in a bucket
    NO_CACHE = -1
    FULL_CACHE = 0


cdef struct Origin:
    # Of the key low * n.
    uint32_t bucket
    uint32_t tag


cdef struct Cache:
    Py_ssize_t buckets  # or NO_CACHE or FULL_CACHE
    uint32_t* places  # bucket by bucket, the latest used first
    const Origin* origins  # by low row
    int64_t misses  # the evaluations that WEKA would have made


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
    cdef uint64_t* word = <uint64_t*>cache.places + bucket
    cdef uint64_t places = word[0], ones = 0x0001000100010001ULL
    cdef uint64_t unlike = (places ^ (2 * tag * ones)) & ~ones
    cdef uint64_t matches = (unlike - ones) & ~unlike & (ones << 15)
    if not matches:
        word[0] = places << 16 | tag << 1 | higher_first
        cache.misses += 1
        return False
    cdef uint64_t place = (matches & -matches) >> 15
    cdef uint64_t found = 2 * tag + ((places & place) != 0)
    word[0] = places ^ ((found ^ (places & 0xFFFF)) * (place | 1))
    return found & 1 != higher_first
