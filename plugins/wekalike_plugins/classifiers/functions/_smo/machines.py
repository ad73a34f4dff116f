"""Trained two-class machines, stacked so that they share their support vectors."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from wekalike.plugin import Floats, Int32s, Ints, Record, SparseCells
from wekalike_plugins.classifiers.functions._smo._scoring import outputs
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.kernels.values import KernelValues


class Solution(NamedTuple):
    """One machine: a term for each support vector or, if linear, for each attribute in use."""

    sources: Ints  # the terms' rows or attributes, in the order of summing
    coefficients: Floats
    print_ranks: Ints  # sorting by these gives the terms' order in the text
    threshold: float
    evaluations: int
    cache_hits: int

    @classmethod
    def constant(cls, sign: float) -> Self:
        """The machine for rows that all have one sign."""
        no_terms = np.empty(0, dtype=np.intp)
        return cls(no_terms, np.empty(0), no_terms, -sign, -1, 0)


class Machines(Record):
    """A machine's margin is its terms' coefficients times their kernel values, less its threshold.

    A linear machine has one term, whose vector holds its weights.
    """

    vector_starts: Ints  # the vectors, as sparse rows
    vector_columns: Int32s
    vector_values: Floats
    width: int
    term_starts: Ints  # by machine
    term_vectors: Ints
    coefficients: Floats
    print_ranks: Ints
    thresholds: Floats  # by machine, as are the rest
    evaluations: Ints
    cache_hits: Ints

    @classmethod
    def stack(cls, solutions: Sequence[Solution], cells: SparseCells, linear: bool) -> Self:
        no_terms = Solution.constant(1)
        starts = np.cumsum([0, *(len(solution.sources) for solution in solutions)])
        sources = np.concatenate([part.sources for part in [no_terms, *solutions]])
        coefficients = np.concatenate([part.coefficients for part in [no_terms, *solutions]])
        print_ranks = np.concatenate([part.print_ranks for part in [no_terms, *solutions]])
        if linear:
            vectors = SparseCells(starts, sources.astype(np.int32), coefficients, cells.width)
            starts, coefficients = np.arange(len(starts)), np.ones(len(solutions))
            term_vectors = print_ranks = starts[:-1]
        else:
            rows, term_vectors = np.unique(sources, return_inverse=True)
            vectors = cells.take(rows)
        return cls(
            vector_starts=vectors.starts,
            vector_columns=vectors.columns,
            vector_values=vectors.values,
            width=vectors.width,
            term_starts=starts,
            term_vectors=term_vectors,
            coefficients=coefficients,
            print_ranks=print_ranks,
            thresholds=np.array([solution.threshold for solution in solutions], dtype=np.float64),
            evaluations=np.array([solution.evaluations for solution in solutions], dtype=np.intp),
            cache_hits=np.array([solution.cache_hits for solution in solutions], dtype=np.intp),
        )

    @cached_property
    def vectors(self) -> SparseCells:
        return SparseCells(self.vector_starts, self.vector_columns, self.vector_values, self.width)

    def terms(self, machine: int) -> Ints:
        """A machine's terms in the order of its text."""
        start, end = map(int, self.term_starts[machine : machine + 2])
        return start + np.argsort(self.print_ranks[start:end])

    def margins(self, cells: SparseCells, rows: Ints, values: KernelValues) -> Floats:
        """A column per machine. Above 0 speaks for the second class of its pair.

        `values` are those of the kernel with `vectors`.
        """
        terms = self.term_starts, self.term_vectors, self.coefficients
        margins = np.empty((len(rows), len(self.thresholds)))
        for batch in batch_slices(len(rows), self.vectors.shape[0]):
            margins[batch] = outputs(values(cells, rows[batch]), *terms) - self.thresholds
        return margins

    def fits(self, machines: int, width: int) -> bool:
        by_machine = {self.thresholds.shape, self.evaluations.shape, self.cache_hits.shape}
        by_term = {self.term_vectors.shape, self.coefficients.shape, self.print_ranks.shape}
        vectors = self.vectors.shape[0]
        return (
            self.width == width
            and by_machine == {(machines,)}
            and self.term_starts.shape == (machines + 1,)
            and by_term == {(self.term_starts[-1],)}
            and bool((np.diff(self.term_starts, prepend=0) >= 0).all())
            and bool(((self.term_vectors >= 0) & (self.term_vectors < vectors)).all())
        )
