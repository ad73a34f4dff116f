"""The best cut of a numeric attribute, with rows moved from right to left in the given order.

A cut is named by the place of the first row on its right, so 0 means that there is none. Branch 0
is the left side and starts empty, branch 1 starts with all known rows, and a third never changes.
"""

cimport cython
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, M_LN2, fabs, log
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.moments cimport (
    add_moments,
    branch_sum_of_squares,
    subtract_moments,
    sum_of,
)
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.common.entropy cimport branch_entropy

cdef double SCREEN_ERROR = 1e-8  # per unit of weight; far above what the screen's sums drift by
cdef double WEIGHTLESS = 2e-6  # WEKA's entropies are 0 below half of this, whatever the cut


cdef inline double _rough_term(double weight) noexcept nogil:
    return weight * log(weight) if weight > 0 else 0


cdef inline bint _is_cut(const OrderedRows* ordered, Py_ssize_t place) noexcept nogil:
    return ordered.ranks[place] != ordered.ranks[place - 1]


cdef inline Py_ssize_t _end_of_run(const OrderedRows* ordered, Py_ssize_t place) noexcept nogil:
    """From this place on, the first whose class is not that of the row before it."""
    cdef double target = row_at(ordered, place - 1).target
    while place < ordered.known and row_at(ordered, place).target == target:
        place += 1
    return place


cdef inline Py_ssize_t _last_cut(
    const OrderedRows* ordered, Py_ssize_t first, Py_ssize_t last
) noexcept nogil:
    """Of these places; or the first if none is a cut. The end counts as the place before it."""
    if last == ordered.known:
        return last - 1
    while last > first and not _is_cut(ordered, last):
        last -= 1
    return last


cdef inline double _chord(
    const ScreenedCut* start, const ScreenedCut* end, double left_weight
) noexcept nogil:
    """A bound on the score between two cuts; NaN if the rows between them weigh nothing."""
    cdef double remaining = (end.left_weight - left_weight) / (end.left_weight - start.left_weight)
    return end.score + remaining * (start.score - end.score)


@cython.final
cdef class EntropySearch(Workspace):
    """Screens the cuts with a running entropy, then scores the best few as WEKA does.

    The score is convex along a run of rows of one class. So the screen passes over the cuts within
    such a run, and the chord between its ends bounds them.
    """

    def __init__(self, Sample sample):
        cdef Py_ssize_t classes = sample.class_count
        self.class_count = classes
        self.codes = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.labels = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.running = <double*>self.allocate(3 * classes, sizeof(double))
        self.terms = <double*>self.allocate(classes, sizeof(double))
        self.moved = <int32_t*>self.allocate(classes + 1, sizeof(int32_t))
        self.is_moved = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.cuts = <ScreenedCut*>self.allocate(sample.capacity + 2, sizeof(ScreenedCut))

    cdef void number_classes(self, const Row* rows, Py_ssize_t count) noexcept nogil:
        """Give the tables a column for each class that these rows have, in order."""
        cdef Py_ssize_t place, label
        memset(self.codes, 0, self.class_count * sizeof(int32_t))
        for place in range(count):
            self.codes[<Py_ssize_t>rows[place].target] = 1
        self.classes = 0
        for label in range(self.class_count):
            if self.codes[label]:
                self.codes[label] = <int32_t>self.classes
                self.labels[self.classes] = <int32_t>label
                self.classes += 1

    cdef double screen(
        self, const OrderedRows* ordered, const double* table, Py_ssize_t branches
    ) noexcept nogil:
        """Return a bound on the best cut's gain times the known weight."""
        cdef Py_ssize_t classes = self.classes, moved_count = 0, cut_count = 1, run_end = 0
        cdef Py_ssize_t place = 0, code, _
        cdef double* left = self.running
        cdef double* right = left + classes
        cdef double weight = sum_of(table + classes, classes), left_weight = 0
        cdef double cells = 0, best, uncut, term, score, moving
        cdef const Row* row
        memcpy(left, table, 2 * classes * sizeof(double))
        for code in range(classes):
            self.terms[code] = _rough_term(right[code])
            self.is_moved[code] = False
            cells += self.terms[code]
        best = uncut = cells - _rough_term(weight)
        self.cuts[0] = ScreenedCut(score=uncut, left_weight=0, place=0)
        while place < ordered.known - 1:
            row = row_at(ordered, place)
            code, moving = self.codes[<Py_ssize_t>row.target], row.weight
            place += 1
            if run_end < place and moved_count == self.is_moved[code]:  # No other class has moved.
                run_end = _end_of_run(ordered, place)
                for _ in range(_last_cut(ordered, place, run_end) - place):
                    moving += row_at(ordered, place).weight
                    place += 1
            left[code] += moving
            right[code] -= moving
            left_weight += moving
            self.moved[moved_count] = <int32_t>code
            moved_count += not self.is_moved[code]
            self.is_moved[code] = True
            if not _is_cut(ordered, place):
                continue
            while moved_count:
                moved_count -= 1
                code = self.moved[moved_count]
                self.is_moved[code] = False
                term = _rough_term(left[code]) + _rough_term(right[code])
                cells += term - self.terms[code]
                self.terms[code] = term
            score = cells - _rough_term(left_weight) - _rough_term(weight - left_weight)
            self.cuts[cut_count] = ScreenedCut(score=score, left_weight=left_weight, place=place)
            cut_count += 1
            best = max(best, score)
        self.cuts[cut_count] = ScreenedCut(
            score=uncut, left_weight=left_weight, place=ordered.known
        )
        self.cut_count = cut_count + 1
        self.best_score = best
        self.tolerance = SCREEN_ERROR * fabs(sum_of(table, branches * classes))
        if weight < WEIGHTLESS:
            self.tolerance = INFINITY
        return (best - uncut + self.tolerance) / M_LN2

    cdef Py_ssize_t best_cut(
        self, const OrderedRows* ordered, double* table, Py_ssize_t branches, double prior
    ) noexcept nogil:
        """After `screen`: find the first cut with the most `prior` less entropy, and its table."""
        cdef Py_ssize_t classes = self.classes, place = 0, best_place = 0, candidates = 0
        cdef Py_ssize_t number, code
        cdef double* left = self.running
        cdef double* right = left + classes
        cdef double least = self.best_score - self.tolerance, left_weight = 0, best = 0, score = 0
        cdef const ScreenedCut* end
        cdef const Row* row
        memcpy(left, table, branches * classes * sizeof(double))
        for number in range(1, self.cut_count):
            end = &self.cuts[number]
            if end.score < least and self.cuts[number - 1].score < least:
                continue
            while place < min(end.place, ordered.known - 1):
                row = row_at(ordered, place)
                code = self.codes[<Py_ssize_t>row.target]
                left[code] += row.weight
                right[code] -= row.weight
                left_weight += row.weight
                place += 1
                if place <= self.cuts[number - 1].place or not _is_cut(ordered, place):
                    continue
                if _chord(&self.cuts[number - 1], end, left_weight) < least:
                    continue
                candidates += 1
                if candidates == 2:  # A lone candidate needs no score.
                    best = prior - branch_entropy(table, branches, classes)
                if candidates > 1:
                    score = prior - branch_entropy(left, branches, classes)
                if candidates == 1 or score > best:
                    best, best_place = score, place
                    memcpy(table, left, 2 * classes * sizeof(double))
        return best_place


cdef Py_ssize_t least_squares_cut(
    const OrderedRows* ordered, Moments* moments, Py_ssize_t branches, bint squares_first
) noexcept nogil:
    """Find the first cut with the least sum of squares, and leave its sides in `moments`.

    A row's square is (y·y)·w with `squares_first`, as DecisionStump has it, and else y·(y·w).
    """
    cdef Moments[2] sides
    cdef Moments moving
    cdef const Row* row
    cdef Py_ssize_t place, best_place = 0
    cdef double best = DBL_MAX, score
    sides[0], sides[1] = moments[0], moments[1]
    cdef double fixed = branch_sum_of_squares(moments + 2, branches - 2)
    for place in range(1, ordered.known):
        row = row_at(ordered, place - 1)
        moving.weight = row.weight
        moving.total = row.target * row.weight
        if squares_first:
            moving.squares = (row.target * row.target) * row.weight
        else:
            moving.squares = row.target * moving.total
        add_moments(&sides[0], &moving)
        subtract_moments(&sides[1], &moving)
        score = branch_sum_of_squares(sides, 2) + fixed
        if (score < best) & _is_cut(ordered, place):
            best, best_place = score, place
            moments[0], moments[1] = sides[0], sides[1]
    return best_place
