"""The options and the training that M5P and M5Rules have in common."""

from typing import Annotated, NamedTuple

import numpy as np

from wekalike.plugin import (
    Array,
    Classifier,
    Dataset,
    Floats,
    Handles,
    Int32s,
    Ints,
    Option,
    Random,
    require_memory,
)
from wekalike.plugin.java import EPSILON, row_totals
from wekalike.plugin.options import Debug, SkipChecks
from wekalike_plugins.common.decimals import FourDecimalPlaces
from wekalike_plugins.common.features import NOISE_SHARE, is_far_from_zero, refuse_huge_values
from wekalike_plugins.common.m5._grower import Grower
from wekalike_plugins.common.m5.model import LeafModels
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.filters.supervised.attribute.nominal_to_binary import NominalToBinary
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

_SMOOTHING = 15.0  # A parent's model counts for so many rows.
_BYTES_PER_CELL = 40
_GAIN_MARGIN = 1e-4  # of the greatest possible gain, where WEKA's margin would be more
_MOST_MERGED_PAIRS = 0.01


class GrownTree(NamedTuple):
    """Arrays by node. A split's two children are neighbours, and a leaf's first child is 0."""

    columns: Int32s  # among `TrainingSet.features`
    thresholds: Floats
    neighbours: Floats
    first_children: Int32s
    counts: Int32s
    errors: Floats
    coefficients: Floats  # of the node's own model, the intercept last
    spread: float  # the class's standard deviation at the root
    order: Int32s  # in which the root has left its rows

    def leaves(self) -> Ints:
        """From left to right."""
        first_children, pending, leaves = self.first_children.tolist(), [0], []
        while pending:
            node = pending.pop()
            if first := first_children[node]:
                pending += [first + 1, first]
            else:
                leaves.append(node)
        return np.array(leaves, dtype=np.intp)

    def parents(self) -> Ints:
        """The root's is 0."""
        splits = np.flatnonzero(self.first_children)
        parents = np.zeros(len(self.counts), dtype=np.intp)
        parents[self.first_children[splits]] = parents[self.first_children[splits] + 1] = splits
        return parents

    def smoothed(self, leaves: Ints) -> Floats:
        """The leaves' coefficients, blended with those of each node above them in turn."""
        parents, nodes, blended = self.parents(), leaves.copy(), self.coefficients[leaves]
        while (rising := np.flatnonzero(nodes)).size:
            counts = self.counts[nodes[rising], None]
            nodes[rising] = parents[nodes[rising]]
            own, theirs = blended[rising] * counts, _SMOOTHING * self.coefficients[nodes[rising]]
            blended[rising] = own / (counts + _SMOOTHING) + theirs / (counts + _SMOOTHING)
        return blended


class M5(Classifier):
    """Subclasses make their model from the trees of a `TrainingSet`."""

    handles = Handles.TABULAR | Handles.NUMERIC_CLASS | Handles.DATE_CLASS

    unpruned: Annotated[bool, Option("-N", "Do not prune.")] = False
    unsmoothed: Annotated[
        bool, Option("-U", "Do not blend a leaf's model with those above it.")
    ] = False
    constant_leaves: Annotated[
        bool, Option("-R", "Predict means, not linear functions: a regression tree.")
    ] = False
    min_split: Annotated[float, Option("-M", "The fewest rows that are split.", min=0)] = 4.0
    debug: Debug = False
    skip_checks: SkipChecks = False
    decimal_places: FourDecimalPlaces = 4

    @property
    def kind_text(self) -> str:
        pruning = "unpruned" if self.unpruned else "pruned"
        return f"{pruning} {'regression' if self.constant_leaves else 'model'}"


class TrainingSet:
    """The rows as numbers, without the columns that are constant."""

    def __init__(self, scheme: M5, data: Dataset) -> None:
        name, self._scheme = type(scheme).__name__, scheme
        refuse_huge_values(name, data)
        if (data.weights != 1).any():  # Only -do-not-check-capabilities lets weights in.
            data = data.with_weights(np.ones(len(data)))
        self.preparation, data = Preparation.fit([ReplaceMissingValues(), NominalToBinary()], data)
        width = len(data.columns)
        require_memory(_BYTES_PER_CELL * len(data) * width, f"{name} on {width:,} attributes")
        x = data.x
        varied = np.flatnonzero((x != x[0]).any(axis=0))
        self.features = np.array(data.header.feature_indices, dtype=np.intp)[varied]
        self.cells = np.empty((len(data), len(varied) + 1))
        self.cells[:, :-1], self.cells[:, -1] = x[:, varied], data.targets
        self._means, self._deviations = self.cells.mean(axis=0), self.cells.std(axis=0)
        is_far = is_far_from_zero(self._means, self._deviations)[-1]
        self._origin = data.targets.min() if is_far else 0.0  # Raw sums of squares would cancel.
        self.cells[:, -1] -= self._origin
        self.shuffled_rows = Random(1).permutation(len(data))
        ranks = np.empty((len(varied), len(data)), dtype=np.uint32)
        values, gaps = [np.empty(0)], np.empty(len(varied))
        for column, cells in enumerate(self.cells.T[:-1]):
            distinct, ranks[column] = np.unique(cells, return_inverse=True)
            values.append(distinct)
            gaps[column] = _least_gap(distinct, ranks[column])
        self._grower = Grower(
            self.cells,
            ranks,
            np.concatenate(values),
            np.cumsum([len(each) for each in values]),
            gaps,
            least_rows=scheme.min_split,
            least_margin=min(EPSILON, _GAIN_MARGIN * self._deviations[-1] ** 0.4),
            prunes=not scheme.unpruned,
            is_constant=scheme.constant_leaves,
        )

    def grow(self, rows: Array) -> GrownTree:
        return GrownTree(*self._grower.grow(rows))

    def coefficients(self, tree: GrownTree, leaves: Ints) -> Floats:
        return tree.coefficients[leaves] if self._scheme.unsmoothed else tree.smoothed(leaves)

    def leaf_models(self, coefficients: Floats, counts: Array, percentages: Floats) -> LeafModels:
        scheme, used = self._scheme, np.flatnonzero(coefficients[:, :-1].any(axis=0))
        slopes, spread = np.ascontiguousarray(coefficients[:, used]), self._deviations[-1]
        offsets = row_totals(np.abs(slopes * self._means[used]))
        return LeafModels(
            features=self.features[used],
            slopes=slopes,
            intercepts=coefficients[:, -1] + self._origin,
            slope_noise=NOISE_SHARE * spread / np.maximum(self._deviations[used], 1e-150),
            intercept_noise=NOISE_SHARE * (spread + offsets),
            counts=counts.astype(np.intp),
            percentages=percentages,
            kind=scheme.kind_text,
            is_smoothed=not scheme.unsmoothed,
            decimal_places=scheme.decimal_places,
        )


def _least_gap(distinct: Floats, ranks: Array) -> float:
    """WEKA's tolerance, or 0 if that leaves many pairs of different values without a cut."""
    is_apart = np.diff(distinct) >= EPSILON
    if is_apart.all():
        return EPSILON
    counts = np.bincount(ranks).astype(np.float64)
    groups = np.bincount(np.cumsum(np.append(0, is_apart)), counts)
    equal, merged = (counts * counts).sum(), (groups * groups).sum()
    return 0 if merged - equal > _MOST_MERGED_PAIRS * (len(ranks) ** 2 - equal) else EPSILON
