"""ReliefF and RReliefF."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from wekalike.plugin import (
    Array,
    AttributeEvaluator,
    Dataset,
    Floats,
    Handles,
    Header,
    Ints,
    Option,
    OptionError,
    Random,
    SparseCells,
    parallel_map,
    report_progress,
)
from wekalike.plugin.ensembles import thread_count
from wekalike.plugin.java import EPSILON, exp
from wekalike_plugins.attribute_selection._relief import ScaledColumns
from wekalike_plugins.common.statistics import column_ranges

_DEFAULT_SIGMA = 2
_ROUNDING_NOISE = 1e-14  # of a value's size
_CHUNK_CELLS = 2**18
_CHUNK_SAMPLES = 256


class _Pairs(NamedTuple):
    """Sampled rows with their neighbours. A neighbour's share is `weights / totals`."""

    rows: Ints  # two rows: the sampled ones, and the neighbours
    weights: Floats
    totals: Floats


class ReliefFAttributeEval(AttributeEvaluator):
    """Scores each attribute by how it differs between near rows of unlike and of like class.

    It sees attributes that matter only together.

    References
    ----------
    Kononenko (1994), Estimating Attributes: Analysis and Extensions of RELIEF.
    Robnik-Sikonja and Kononenko (1997), An Adaptation of Relief for Attribute Estimation in
    Regression.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.evaluators import ReliefFAttributeEval
    >>> from wekalike.searches import Ranker
    >>> Ranker(count=2).select(ReliefFAttributeEval(), wekalike.load_dataset("iris")).names
    ['petalwidth', 'petallength']
    """

    handles = AttributeEvaluator.handles | Handles.UNLABELLED_ROWS

    by_distance: Annotated[bool, Option("-W", "Let nearer neighbours count for more.")] = False
    samples: Annotated[int, Option("-M", "How many rows to draw; -1 takes each once.")] = -1
    sample_seed: Annotated[int, Option("-D", "Seed of the draw.")] = 1
    neighbours: Annotated[int, Option("-K", "The neighbours of a row, per class.", min=1)] = 10
    sigma: Annotated[
        int | None,
        Option(
            "-A", "The rank at which a neighbour's weight is down to 1/e (2). Implies -W.", min=1
        ),
    ] = None

    def __post_init__(self) -> None:
        if self.samples == 0:
            raise OptionError("ReliefFAttributeEval -M must be 1 or more, or -1 for all rows.")
        if self.by_distance or self.sigma:
            object.__setattr__(self, "by_distance", True)
            object.__setattr__(self, "sigma", self.sigma or _DEFAULT_SIGMA)

    def describe(self, header: Header) -> str:
        influence = (
            "Exponentially decreasing (with distance) influence for\n"
            f"\tnearest neighbours. Sigma: {self.sigma}"
            if self.by_distance
            else "Equal influence nearest neighbours"
        )
        return (
            "\tReliefF Ranking Filter\n"
            f"\tInstances sampled: {'all' if self.samples == -1 else self.samples}\n"
            f"\tNumber of nearest neighbours (k): {self.neighbours}\n\t{influence}\n"
        )

    def merits(self, data: Dataset) -> Floats:
        samples = np.arange(len(data))
        if 0 < self.samples < len(data):
            random = Random(self.sample_seed)
            samples = np.array([abs(random.next_int()) % len(data) for _ in range(self.samples)])
        scaled = _ScaledData(data)
        pairs = self._all_pairs(scaled, samples[~np.isnan(data.targets[samples])])
        score = _classification_merits if data.header.classes else _regression_merits
        with np.errstate(all="ignore"):
            return np.delete(score(scaled, pairs, len(samples)), data.header.class_position)

    def _all_pairs(self, scaled: "_ScaledData", samples: Ints) -> Iterator[_Pairs]:
        """Neighbours are found on all threads, a few chunks at a time, and come in order."""
        header = scaled.data.header
        slots = min(self.neighbours, len(scaled.data))
        cells_per_sample = max(slots * header.outputs, len(header.attributes))
        size = min(max(_CHUNK_CELLS // cells_per_sample, 1), _CHUNK_SAMPLES)
        chunks = [samples[start : start + size] for start in range(0, len(samples), size)]
        for start in range(0, len(chunks), step := 4 * thread_count()):
            yield from parallel_map(
                lambda chunk: self._pairs(scaled, chunk, slots), chunks[start : start + step]
            )
            report_progress(min((start + step) / len(chunks), 1))

    def _pairs(self, scaled: "_ScaledData", samples: Ints, slots: int) -> _Pairs:
        found = scaled.nearest(samples, slots, self.by_distance)
        numbers, groups, places = np.nonzero(found >= 0)
        sizes = (found >= 0).sum(axis=2)[numbers, groups]
        ranks = np.arange(slots) / (self.sigma or 1)
        weights = exp(-(ranks * ranks)) if self.by_distance else np.ones(slots)
        # A row's own class comes first.
        order = np.argsort(2 * numbers + (groups != scaled.groups[samples[numbers]]), kind="stable")
        rows = np.array([samples[numbers], found[numbers, groups, places]]).take(order, axis=1)
        weights, totals = weights[places[order]], np.cumsum(weights)[sizes[order] - 1]
        if self.by_distance or not scaled.data.header.classes:
            return _Pairs(rows, weights / totals, np.ones(len(totals)))
        # Here alone WEKA divides each difference by the count, which rounds differently.
        return _Pairs(rows, weights, totals)


class _ScaledData:
    """The data with every number scaled to run from 0 to 1."""

    def __init__(self, data: Dataset) -> None:
        self.data = data
        attributes, count = data.header.attributes, len(data)
        self.groups = data.y if data.header.classes else np.zeros(count, dtype=np.intp)
        labels = np.array([len(attribute.labels) for attribute in attributes])
        least, greatest = column_ranges(data)
        with np.errstate(all="ignore"):
            varies = greatest - least >= np.fmin(EPSILON, _ROUNDING_NOISE * np.abs(greatest))
            spreads = np.where(varies & (greatest > least), greatest - least, np.inf)
            missing_labels = np.where(labels > 0, 1 - 1 / labels, np.nan)
        self._shifts, self._spreads = (
            np.where(labels > 0, 0, least),
            np.where(labels > 0, 1, spreads),
        )
        cells = data.cells
        if isinstance(cells, SparseCells):
            listed = cells.transposed()
            starts, rows = listed.starts, listed.columns
            values = self._scaled(listed.values, listed.entry_rows())
        else:
            starts, rows = np.arange(len(attributes) + 1) * count, np.empty(0, dtype=np.int32)
            values = self._scaled(cells).T.ravel()
        unlisted = self._scaled(np.zeros(len(attributes)))
        self.columns = ScaledColumns(
            starts, rows, values, unlisted, missing_labels, count, data.header.class_position
        )

    def nearest(self, samples: Ints, slots: int, sorts: bool) -> Ints:
        cells = np.ascontiguousarray(self._scaled(self.data.take(samples).values))
        group_count = self.data.header.outputs
        return self.columns.nearest(samples, cells, self.groups, group_count, slots, sorts)

    def _scaled(self, values: Floats, columns: Array | slice = slice(None)) -> Floats:
        with np.errstate(all="ignore"):
            scaled: Floats = (values - self._shifts[columns]) / self._spreads[columns]
        return scaled


def _classification_merits(
    scaled: _ScaledData, all_pairs: Iterator[_Pairs], samples: int
) -> Floats:
    header = scaled.data.header
    priors = np.bincount(scaled.data.labelled().y, minlength=header.outputs) / len(scaled.data)
    scores = np.zeros(len(header.attributes))
    for rows, weights, totals in all_pairs:
        own, other = scaled.groups[rows]
        of_misses = priors[other] / (1 - priors[own]) if header.outputs > 2 else 1.0
        signs = np.where(own == other, -1.0, of_misses)
        scaled.columns.add_scores(scores, rows, np.array([weights, totals, signs]))
    return scores * (1 / samples)


def _regression_merits(scaled: _ScaledData, all_pairs: Iterator[_Pairs], samples: int) -> Floats:
    header = scaled.data.header
    alone, with_class = np.zeros((2, len(header.attributes)))
    for rows, weights, totals in all_pairs:
        in_class = scaled.columns.differences(header.class_position, rows)
        scaled.columns.add_scores(alone, rows, np.array([weights, totals, np.ones(len(totals))]))
        scaled.columns.add_scores(with_class, rows, np.array([in_class, totals, weights]))
    of_class = alone[header.class_position]
    merits: Floats = with_class / of_class - (alone - with_class) / (samples - of_class)
    return merits
