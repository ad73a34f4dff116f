"""Sums of regression trees."""

import numpy as np

from wekalike.plugin import Attribute, Dataset, Floats, Header, Ints, Model, parallel_map
from wekalike.plugin.ensembles import normalised
from wekalike.plugin.java import exp
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.tree import PredictionRule, Tree, add_distributions


class BoostedTrees(Model):
    """An output is the number, a label's log odds or, of two labels, the second's."""

    nodes: Tree  # tree after tree; children and entries are numbered throughout
    roots: Ints  # by round and output
    starts: Floats  # each output before any tree
    labels: Ints  # those that had training rows

    def distribution(self, data: Dataset) -> Floats:
        scores = self._scores(data)
        if not data.header.classes:
            return scores
        if len(self.labels) == 2:
            scores = np.column_stack([np.zeros(len(data)), scores])
        distribution = np.zeros((len(data), data.header.outputs))
        distribution[:, self.labels] = normalised(exp(scores - scores.max(axis=1, keepdims=True)))
        return distribution

    def describe(self, header: Header) -> str:
        rounds, outputs = self.roots.shape
        return (
            f"Gradient-boosted trees\n\nRounds: {rounds}\nTrees in each round: {outputs}\n"
            f"Leaves in all: {self.nodes.leaf_count}\n"
        )

    def measures(self, header: Header) -> dict[str, float]:
        return {"NumIterations": len(self.roots), "NumLeaves": self.nodes.leaf_count}

    def validate(self, header: Header) -> None:
        labels, classes = self.labels, len(header.classes)
        outputs = len(labels) if len(labels) > 2 else 1
        if self.roots.dtype != np.intp or labels.dtype != np.intp or self.starts.dtype != float:
            raise ValueError("the model's arrays are of the wrong type")
        if self.roots.shape[1:] != (outputs,) or self.starts.shape != (outputs,):
            raise ValueError("the trees do not fit the outputs")
        is_known = (labels >= 0) & (labels < classes)
        if labels.ndim != 1 or not is_known.all() or bool(classes) != bool(len(labels)):
            raise ValueError("the labels do not fit the class")
        if self.roots.size:
            numeric = _with_numeric_class(Dataset.empty(header)).header
            self.nodes.validate(numeric, self.roots.ravel())

    def _scores(self, data: Dataset) -> Floats:
        scores = np.repeat(self.starts[:, None, None], len(data), axis=1)
        data, roots = _with_numeric_class(data), self.roots.T.tolist()

        def add_trees(rows: slice) -> None:
            batch = data.take(rows)
            for totals, own_roots in zip(scores, roots, strict=True):
                add_distributions([(self.nodes, own_roots)], batch, PredictionRule(), totals[rows])

        if self.roots.size:
            parallel_map(add_trees, batch_slices(len(data), len(data.header.attributes), least=512))
        return np.ascontiguousarray(scores[:, :, 0].T)


def _with_numeric_class(data: Dataset) -> Dataset:
    """The trees predict numbers, whatever the class."""
    if not data.header.classes:
        return data
    return data.with_targets(
        np.full(len(data), np.nan), Attribute(data.header.class_attribute.name)
    )
