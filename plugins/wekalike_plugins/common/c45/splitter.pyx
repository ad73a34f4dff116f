"""C4.5's choice of a test: the best gain ratio among the attributes of at least average gain."""

cimport cython
from libc.math cimport M_LN2
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy, memset

from wekalike.native.log cimport java_log
from wekalike.native.memory cimport Workspace
from wekalike.native.signals cimport check_signals
from wekalike.native.tolerant cimport (
    about_at_least,
    about_at_most,
    about_equal,
    clearly_greater,
    clearly_less,
)
from wekalike_plugins.common.c45.entropy cimport ENTROPY_LANES, best_entropy_terms, entropy_term
from wekalike_plugins.common.c45.frequencies cimport Frequencies, Frequency, FrequencyCounter
from wekalike_plugins.common.c45.partitioner cimport Partitioner
from wekalike_plugins.common.c45.training_set cimport Subset, Test, TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column, value_of
from wekalike_plugins.common.tree.nodes cimport AT_MOST, EACH_LABEL, ONE_LABEL

from wekalike_plugins.common.c45.gaps import least_gaps

cdef enum:
    BLOCK = 512  # Cuts are evaluated this many at a time, so that their terms stay in the cache.
    SORTING_COST = 6  # relative to filtering a list

cdef CandidateSplit UNUSABLE = CandidateSplit(is_usable=False, gain=0, ratio=0, rank=0, next_rank=0)


@cython.final
cdef class GainRatioSplitter(Workspace):
    """Evaluates subsets of up to `capacity` cases. Results do not depend on their order."""

    def __init__(self, TrainingSet training, settings, Py_ssize_t capacity, gaps=None):
        """Splitters for one training set can share its `least_gaps`."""
        cdef Py_ssize_t classes = training.class_count + ENTROPY_LANES, attribute
        cdef Py_ssize_t longest = capacity + classes
        cdef bint any_averaged = False
        cdef const Column* column
        self.min_weight, self._binary_splits, self._mdl_correction = settings
        self._training = training
        self._gaps = least_gaps(training) if gaps is None else gaps
        self._counter = FrequencyCounter(training, capacity)
        self._to_terms = best_entropy_terms()
        self._candidates = <CandidateSplit*>self.allocate(training.width, sizeof(CandidateSplit))
        self._is_averaged = <bint*>self.allocate(training.width, sizeof(bint))
        self._node_class_terms = <double*>self.allocate(classes, sizeof(double))
        self._known_class_terms = <double*>self.allocate(classes, sizeof(double))
        self._left_weights = <double*>self.allocate(classes, sizeof(double))
        self._cell_terms = <double*>self.allocate(classes, sizeof(double))
        self._cells = <double*>self.allocate(2 * longest, sizeof(double))
        self._sides = <double*>self.allocate(2 * longest, sizeof(double))
        self._ends = <int32_t*>self.allocate(longest, sizeof(int32_t))
        self._cell_labels = <int32_t*>self.allocate(longest, sizeof(int32_t))
        self._side_ranks = <uint32_t*>self.allocate(longest, sizeof(uint32_t))
        self._cell_of_class = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self._places = <int32_t*>self.allocate(capacity, sizeof(int32_t))
        # Attributes with nearly a label per row would inflate the average, unless all are such.
        for attribute in range(training.width):
            column = &training.columns[attribute]
            self._is_averaged[attribute] = attribute != training.class_index and not (
                column.is_nominal and about_at_least(column.size, 0.3 * training.row_count)
            )
            any_averaged |= self._is_averaged[attribute]
        for attribute in range(0 if any_averaged else training.width):
            self._is_averaged[attribute] = True

    cdef int find_test(self, Subset* subset, Test* test) except -1 nogil:
        """Find the test for a subset that need not be a leaf. Return whether there is one."""
        cdef Py_ssize_t attribute, averaged = 0, best = -1
        cdef double gain_total = 0, best_ratio = 0
        cdef const Column* column
        cdef CandidateSplit* candidate
        cdef Frequencies known
        self._counter.start(subset)
        self._node_term = entropy_term(self._counter.weight)
        memcpy(
            self._node_class_terms,
            self._counter.class_weights,
            self._counter.class_count * sizeof(double),
        )
        self._to_terms(self._node_class_terms, self._counter.class_count)
        for attribute in range(self._training.width):
            column, candidate = &self._training.columns[attribute], &self._candidates[attribute]
            if attribute == self._training.class_index:
                candidate[0] = UNUSABLE
                continue
            check_signals(&self._work_done, subset.count)
            known = self._counter.frequencies(attribute)
            if not column.is_nominal:
                candidate[0] = self._evaluate_cuts(attribute, &known)
            elif self._binary_splits:
                candidate[0] = self._evaluate_one_label(&known)
            else:
                candidate[0] = self._evaluate_each_label(column, &known)
            if candidate.is_usable and self._is_averaged[attribute]:
                gain_total += candidate.gain
                averaged += 1

        for attribute in range(self._training.width if averaged else 0):
            candidate = &self._candidates[attribute]
            if (
                candidate.is_usable
                and candidate.gain >= gain_total / averaged - 1e-3
                and clearly_greater(candidate.ratio, best_ratio)
            ):
                best, best_ratio = attribute, candidate.ratio
        if best >= 0:
            test[0] = self._test_for(best)
        return best >= 0

    cdef int inherit_lists(
        self, Partitioner partitioner, const Subset* parent, Subset* child, Py_ssize_t branch
    ) except -1 nogil:
        """Spare a child that the partitioner has just filled the sorting, where that pays."""
        if parent.list_starts == NULL:
            return 0
        cdef Py_ssize_t lists = self._counter.presorter.list_count
        if SORTING_COST * child.count * lists < parent.list_starts[lists]:
            return 0
        partitioner.places_in_branch(branch, parent.count, self._places)
        return self.filter_lists(parent, child, self._places)

    cdef int filter_lists(
        self, const Subset* parent, Subset* child, const int32_t* places
    ) except -1 nogil:
        """Filter any lists. `places` says where each of the parent's cases is, or -1."""
        if parent.list_starts:
            self._counter.presorter.inherit_lists(parent, child, places)
        return 0

    cdef Test _test_for(self, Py_ssize_t attribute) noexcept nogil:
        cdef const Column* column = &self._training.columns[attribute]
        cdef CandidateSplit best = self._candidates[attribute]
        cdef uint32_t low = best.rank, high = best.next_rank, middle
        if column.is_nominal and self._binary_splits:
            return Test(kind=ONE_LABEL, attribute=attribute, limit=low, midpoint=0)
        if column.is_nominal:
            return Test(kind=EACH_LABEL, attribute=attribute, limit=column.size, midpoint=0)
        cdef double midpoint = (value_of(column, low) + value_of(column, high)) / 2
        if not value_of(column, low) <= midpoint < value_of(column, high):
            midpoint = value_of(column, low)
        while high - low > 1:  # Rows of other nodes may lie between the two.
            middle = low + (high - low) // 2
            if value_of(column, middle) <= midpoint:
                low = middle
            else:
                high = middle
        return Test(kind=AT_MOST, attribute=attribute, limit=low, midpoint=midpoint)

    cdef CandidateSplit _evaluate_cuts(
        self, Py_ssize_t attribute, const Frequencies* known
    ) noexcept nogil:
        """From the lowest cut up, one replaces the best only if it is clearly better."""
        cdef const Frequency* entries = known.entries
        cdef double least = 0.1 * known.weight / self._training.class_count
        if about_at_most(least, self.min_weight):
            least = self.min_weight
        elif clearly_greater(least, 25):
            least = 25
        if known.length == 0 or clearly_less(known.case_count, 2 * least):
            return UNUSABLE
        if entries[0].rank == entries[known.length - 1].rank:
            return UNUSABLE

        cdef CutScan scan = CutScan(
            column=&self._training.columns[attribute],
            known=known,
            least=least,
            gap=self._gaps[attribute],
            left=0,
            change=0,
        )
        cdef Py_ssize_t classes = self._counter.class_count, remaining = known.length - 1
        cdef Py_ssize_t count, cut, cut_count, cut_total = 0
        cdef const Frequency* best = NULL  # the last one below the cut
        # The scan compares information, which is the gain before it is scaled.
        cdef double unit = self._counter.weight * M_LN2, known_term = entropy_term(known.weight)
        cdef double side_terms, information, best_side_terms = 0, best_information = 0
        cdef double to_beat = 1e-6 * unit / min(known.weight, 1.0)
        memset(self._left_weights, 0, classes * sizeof(double))
        memcpy(self._cell_terms, self._class_terms(known), classes * sizeof(double))
        while remaining:
            count = min(remaining, <Py_ssize_t>BLOCK)
            remaining -= count
            cut_count = self._list_cuts(&scan, entries, count)
            cut_total += cut_count
            if remaining == 0:  # Nothing behind the last cut counts.
                count = self._ends[cut_count - 1] + 1 if cut_count else 0
            self._sum_changes(&scan, entries, count)
            self._to_terms(self._sides, 2 * cut_count)
            for cut in range(cut_count):
                side_terms = self._sides[2 * cut] + self._sides[2 * cut + 1]
                information = known_term + self._cells[self._ends[cut]] - side_terms
                if information > to_beat:
                    best = entries + self._ends[cut]
                    best_information, best_side_terms = information, side_terms
                    to_beat = information + 1e-6 * unit
            entries += count

        if best == NULL:
            return UNUSABLE
        cdef double gain = best_information / unit
        if self._mdl_correction:
            gain -= java_log(cut_total) / unit
        if gain < 1e-6:
            return UNUSABLE
        return CandidateSplit(
            is_usable=True,
            gain=gain,
            ratio=self._ratio(known, gain, best_side_terms),
            rank=best[0].rank,
            next_rank=best[1].rank,
        )

    cdef Py_ssize_t _list_cuts(
        self, CutScan* scan, const Frequency* entries, Py_ssize_t count
    ) noexcept nogil:
        """Move the entries left one by one, noting their cells, and the sides at every cut."""
        cdef const double* class_weights = scan.known.class_weights
        cdef Column column = scan.column[0]
        cdef double* left_weights = self._left_weights
        cdef double* cells = self._cells
        cdef double* sides = self._sides
        cdef int32_t* ends = self._ends
        cdef Py_ssize_t index, label, cut_count = 0
        cdef double weight, moved, left = scan.left, total = scan.known.weight, gap = scan.gap
        cdef double lightest = scan.least - 1e-6, heaviest = total - lightest
        cdef double next_value, value = value_of(&column, entries[0].rank)
        for index in range(count):
            label, weight = entries[index].label, entries[index].weight
            moved = left_weights[label] + weight
            left_weights[label] = moved
            cells[2 * index] = moved
            cells[2 * index + 1] = class_weights[label] - moved
            left += weight
            sides[2 * cut_count] = left
            sides[2 * cut_count + 1] = total - left
            ends[cut_count] = <int32_t>index
            next_value = value_of(&column, entries[index + 1].rank)
            cut_count += (value + gap < next_value) & (left > lightest) & (left < heaviest)
            value = next_value
        scan.left = left
        return cut_count

    cdef void _sum_changes(
        self, CutScan* scan, const Frequency* entries, Py_ssize_t count
    ) noexcept nogil:
        """Replace the listed cells by how much the terms of all cells have changed up to each."""
        cdef double* cells = self._cells
        cdef double* cell_terms = self._cell_terms
        cdef double terms, change = scan.change
        cdef Py_ssize_t index
        self._to_terms(cells, 2 * count)
        for index in range(count):
            terms = cells[2 * index] + cells[2 * index + 1]
            change += terms - cell_terms[entries[index].label]
            cell_terms[entries[index].label] = terms
            cells[index] = change
        scan.change = change

    cdef CandidateSplit _evaluate_each_label(
        self, const Column* column, const Frequencies* known
    ) noexcept nogil:
        cdef Py_ssize_t present = self._list_labels(known), side, cell, label, heavy = 0
        cdef double side_terms = 0, information = entropy_term(known.weight)
        for side in range(present):
            heavy += about_at_least(self._sides[2 * side], self.min_weight)
        if about_at_least(0, self.min_weight):
            heavy = column.size
        if heavy < 2:
            return UNUSABLE
        cdef Py_ssize_t cell_count = self._ends[present - 1] + 1 if present else 0
        cdef const double* class_terms = self._class_terms(known)
        self._to_terms(self._cells, 2 * cell_count)
        self._to_terms(self._sides, 2 * present)
        for label in range(self._counter.class_count):
            information -= class_terms[label]
        for cell in range(cell_count):
            information += self._cells[2 * cell]
        for side in range(present):
            side_terms += self._sides[2 * side]
        cdef double gain = self._gain(known, information - side_terms)
        cdef double ratio = self._ratio(known, gain, side_terms)
        return CandidateSplit(is_usable=True, gain=gain, ratio=ratio, rank=0, next_rank=0)

    cdef CandidateSplit _evaluate_one_label(self, const Frequencies* known) noexcept nogil:
        """Labels compete on their ratio. The first declared one is held even if that is 0."""
        cdef Py_ssize_t present = self._list_labels(known), side, cell, first_cell
        cdef CandidateSplit best = UNUSABLE
        cdef const double* class_terms = self._class_terms(known)
        cdef const double* cells = self._cells
        cdef double information, side_terms, gain, ratio, inside, outside
        best.is_usable = about_at_least(0, self.min_weight)
        self._to_terms(self._cells, 2 * (self._ends[present - 1] + 1) if present else 0)
        for side in range(present):
            inside, outside = self._sides[2 * side], self._sides[2 * side + 1]
            if not about_at_least(min(inside, outside), self.min_weight):
                continue
            side_terms = entropy_term(inside) + entropy_term(outside)
            information = entropy_term(known.weight) - side_terms
            first_cell = self._ends[side - 1] + 1 if side else 0
            for cell in range(first_cell, self._ends[side] + 1):
                information += cells[2 * cell] + cells[2 * cell + 1]
                information -= class_terms[self._cell_labels[cell]]
            gain = self._gain(known, information)
            ratio = self._ratio(known, gain, side_terms)
            best.is_usable = True
            if self._side_ranks[side] == 0 or clearly_greater(ratio, best.ratio):
                best.gain, best.ratio, best.rank = gain, ratio, self._side_ranks[side]
        return best

    cdef Py_ssize_t _list_labels(self, const Frequencies* known) noexcept nogil:
        """Note the cells and sides of each label that is present, and return how many are."""
        cdef const Frequency* entries = known.entries
        cdef Py_ssize_t index = 0, present = 0, cell_count = 0, first_cell, cell
        cdef double weight
        cdef uint32_t rank
        cdef int32_t label
        memset(self._cell_of_class, -1, self._counter.class_count * sizeof(int32_t))
        while index < known.length:
            rank, first_cell, weight = entries[index].rank, cell_count, 0
            while index < known.length and entries[index].rank == rank:
                label = entries[index].label
                if self._cell_of_class[label] < first_cell:
                    self._cell_of_class[label] = <int32_t>cell_count
                    self._cell_labels[cell_count] = label
                    self._cells[2 * cell_count] = 0
                    cell_count += 1
                cell = self._cell_of_class[label]
                self._cells[2 * cell] += entries[index].weight
                self._cells[2 * cell + 1] = known.class_weights[label] - self._cells[2 * cell]
                weight += entries[index].weight
                index += 1
            self._sides[2 * present] = weight
            self._sides[2 * present + 1] = known.weight - weight
            self._side_ranks[present] = rank
            self._ends[present] = <int32_t>cell_count - 1
            present += 1
        return present

    cdef const double* _class_terms(self, const Frequencies* known) noexcept nogil:
        cdef Py_ssize_t classes = self._counter.class_count
        if known.is_complete:
            return self._node_class_terms
        memcpy(self._known_class_terms, known.class_weights, classes * sizeof(double))
        self._to_terms(self._known_class_terms, classes)
        return self._known_class_terms

    cdef double _gain(self, const Frequencies* known, double information) noexcept nogil:
        """Bits per unit of the node's weight, so that missing values lower the gain."""
        cdef double gain = information / (self._counter.weight * M_LN2)
        return 0 if about_equal(gain * known.weight, 0) else gain

    cdef double _ratio(
        self, const Frequencies* known, double gain, double side_terms
    ) noexcept nogil:
        """The gain over the entropy of the branches, with missing values as one more."""
        cdef double weight = self._counter.weight
        cdef double missing_term = 0 if known.is_complete else entropy_term(weight - known.weight)
        cdef double bits = (self._node_term - side_terms - missing_term) / M_LN2
        return 0 if about_equal(bits, 0) else gain / (bits / weight)
