"""The unpruned tree over nominal attributes."""

import math

import numpy as np

from wekalike.plugin import (
    Classifier,
    DataError,
    Dataset,
    Floats,
    Handles,
    Header,
    Int32s,
    Ints,
    Model,
)
from wekalike.plugin.java import EPSILON, log, row_totals
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.statistics import missing_counts
from wekalike_plugins.common.tree import NodeKind, PredictionRule, Tree, depth_first

_NO_SPLIT = -1


class Id3Model(Model):
    tree: Tree

    def distribution(self, data: Dataset) -> Floats:
        missing = missing_counts(data)
        for column in data.header.feature_indices:
            if missing[column]:
                raise DataError(
                    f"Id3 cannot predict a row that misses {data.header.names[column]!r}. Fill it "
                    "in with the ReplaceMissingValues filter, or use J48."
                )
        return self.tree.distribution(data, PredictionRule(empty_abstains=True))

    def describe(self, header: Header) -> str:
        parts = ["Id3\n\n"]
        for visit in depth_first(self.tree):
            if visit.parent >= 0:
                tested = header.attributes[self.tree.attributes.item(visit.parent)]
                indent = "|  " * (visit.depth - 1)
                parts.append(f"\n{indent}{tested.name} = {tested.labels[visit.branch]}")
            if visit.is_leaf:
                labels, counts = self.tree.entries(visit.node)
                best = header.classes[labels[counts.index(max(counts))]] if labels else "null"
                parts.append(f": {best}")
        return "".join(parts)

    def validate(self, header: Header) -> None:
        self.tree.validate(header)


class Id3(Classifier):
    """Splits by information gain until nothing is gained. It is for teaching; J48 is for use.

    It takes only nominal attributes without missing values, and does not prune. A branch that no
    training row takes leaves its rows unclassified.

    Learnt figures
    --------------
    `fitted.model.tree` is the tree, with its `size` and `leaf_count`.

    References
    ----------
    Ross Quinlan (1986), Induction of Decision Trees.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import Id3
    >>> Id3().fit(wekalike.load_dataset("weather.nominal")).model.tree.leaf_count
    5
    """

    handles = Handles.NOMINAL_ATTRIBUTES | Handles.NOMINAL_CLASS
    min_rows = 0

    def train(self, data: Dataset) -> Id3Model:
        """All nodes of one depth are split at once."""
        sizes = np.array([len(each.labels) for each in data.header.features], dtype=np.intp)
        x, y, classes = data.x.astype(np.int32), data.y, data.header.outputs
        nodes, width = np.zeros(len(y), dtype=np.intp), 1
        level_counts, level_tests = [], []
        while width:
            counts = np.bincount(nodes * classes + y, minlength=width * classes).reshape(width, -1)
            tests = _best_tests(x, y, nodes, counts, sizes)
            level_counts.append(counts)
            level_tests.append(tests)
            branches = np.append(sizes, 0)[tests]
            rows = np.flatnonzero(branches[nodes])
            children = (np.cumsum(branches) - branches)[nodes[rows]] + x[rows, tests[nodes[rows]]]
            order = np.argsort(children)
            x, y, nodes, width = x[rows[order]], y[rows[order]], children[order], branches.sum()
        tests = np.concatenate(level_tests)
        return Id3Model(tree=_tree(data.header, np.concatenate(level_counts), tests, sizes))


def _best_tests(x: Int32s, y: Ints, nodes: Ints, counts: Ints, sizes: Ints) -> Ints:
    """For each node, the place of the feature to split on. The rows come by rising node."""
    tests = np.full(len(counts), _NO_SPLIT)
    is_mixed = np.count_nonzero(counts, axis=1) > 1
    mixed, slots, classes = np.flatnonzero(is_mixed), int(sizes.sum()), counts.shape[1]
    rows = np.flatnonzero(is_mixed[nodes])
    numbers = (np.cumsum(is_mixed) - 1)[nodes[rows]]
    owners = np.repeat(np.arange(len(sizes)), sizes)
    for batch in batch_slices(len(mixed) if slots else 0, slots * classes):
        own, part = mixed[batch], slice(*np.searchsorted(numbers, [batch.start, batch.stop]))
        cells = x[rows[part]] + (np.cumsum(sizes) - sizes)
        cells += (numbers[part, None] - batch.start) * slots
        cells = cells * classes + y[rows[part], None]
        table = np.bincount(cells.ravel(), minlength=len(own) * slots * classes).reshape(
            -1, classes
        )
        branch_sizes = table.sum(axis=1)
        branches = np.flatnonzero(branch_sizes)
        node, slot = np.divmod(branches, slots)
        shares = branch_sizes[branches] / counts[own].sum(axis=1)[node]
        gains = np.repeat(_entropies(counts[own]), len(sizes))
        np.subtract.at(
            gains, node * len(sizes) + owners[slot], shares * _entropies(table[branches])
        )
        by_node = gains.reshape(len(own), -1)
        tests[own] = np.where(by_node.max(axis=1) < EPSILON, _NO_SPLIT, by_node.argmax(axis=1))
    return tests


def _entropies(counts: Ints) -> Floats:
    """In bits, of each row."""
    sizes, terms, is_seen = counts.sum(axis=1), np.zeros(counts.shape), counts > 1
    terms[is_seen] = -counts[is_seen] * (log(counts[is_seen]) / math.log(2))
    return np.asarray(row_totals(terms) / sizes + log(sizes) / math.log(2))


def _tree(header: Header, counts: Ints, tests: Ints, sizes: Ints) -> Tree:
    """The nodes come level by level."""
    is_split, branches = tests != _NO_SPLIT, np.append(sizes, 0)[tests]
    leaves = np.where(counts.any(axis=1), NodeKind.LEAF, NodeKind.EMPTY)
    owners, classes = np.nonzero(counts * ~is_split[:, None])
    return Tree(
        kinds=np.where(is_split, NodeKind.EACH_LABEL, leaves).astype(np.uint8),
        attributes=np.array([*header.feature_indices, 0], dtype=np.int32)[tests],
        thresholds=branches.astype(np.float64),
        first_children=((1 + np.cumsum(branches) - branches) * is_split).astype(np.int32),
        shares=np.zeros(len(tests)),
        entry_starts=np.searchsorted(owners, np.arange(len(tests) + 1)).astype(np.int32),
        entry_classes=classes.astype(np.int32),
        entry_weights=counts[owners, classes].astype(np.float64),
    )
