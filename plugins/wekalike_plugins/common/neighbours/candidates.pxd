"""Keeps the rows that may be among a query's nearest, with all that tie with the last."""

from libc.stdlib cimport realloc

from wekalike.native.sort cimport weka_sort


cdef struct Candidates:
    double* sums
    Py_ssize_t* rows
    Py_ssize_t count
    Py_ssize_t capacity
    Py_ssize_t wanted  # the k
    Py_ssize_t left_out  # a row to pass over, or -1
    double floor  # sums up to this are no neighbours
    double bound  # nor are those beyond this
    bint stays_sorted  # which keeps `bound` tight, and pays for a small k
    bint out_of_memory


cdef inline void _cut(Candidates* candidates) noexcept nogil:
    """Of sorted candidates, keep the wanted number and all that tie with the last of them."""
    if candidates.count >= candidates.wanted:
        candidates.bound = candidates.sums[candidates.wanted - 1]
        while candidates.sums[candidates.count - 1] > candidates.bound:
            candidates.count -= 1


cdef inline void trim(Candidates* candidates) noexcept nogil:
    if not candidates.stays_sorted:
        weka_sort(candidates.sums, candidates.rows, candidates.count)
    _cut(candidates)


cdef inline bint _grow(Candidates* candidates) noexcept nogil:
    trim(candidates)
    cdef Py_ssize_t capacity = 2 * max(candidates.count, candidates.wanted)
    if capacity <= candidates.capacity:
        return True
    cdef void* sums = realloc(candidates.sums, capacity * sizeof(double))
    cdef void* rows = realloc(candidates.rows, capacity * sizeof(Py_ssize_t))
    if sums:
        candidates.sums = <double*>sums
    if rows:
        candidates.rows = <Py_ssize_t*>rows
    if sums and rows:
        candidates.capacity = capacity
        return True
    candidates.out_of_memory = True
    return False


cdef inline void offer(Candidates* candidates, double total, Py_ssize_t row) noexcept nogil:
    if not candidates.floor < total <= candidates.bound or row == candidates.left_out:
        return
    if candidates.count == candidates.capacity and not _grow(candidates):
        return
    cdef Py_ssize_t place = candidates.count
    while candidates.stays_sorted and place and candidates.sums[place - 1] > total:
        candidates.sums[place] = candidates.sums[place - 1]
        candidates.rows[place] = candidates.rows[place - 1]
        place -= 1
    candidates.sums[place], candidates.rows[place] = total, row
    candidates.count += 1
    if candidates.stays_sorted:
        _cut(candidates)
