"""C4.5 decision trees, as WEKA's J48 builds them."""

from typing import Annotated

import numpy as np

from wekalike.plugin import (
    CapabilityError,
    Dataset,
    Floats,
    Handles,
    Ints,
    Option,
    OptionError,
    Random,
)
from wekalike.plugin.evaluation import fold, stratify
from wekalike_plugins.classifiers.trees._j48.finish import Finisher
from wekalike_plugins.classifiers.trees._j48.grow import collapse, grow
from wekalike_plugins.classifiers.trees._j48.model import C45Tree, NodeRows
from wekalike_plugins.classifiers.trees._j48.prune import prune_by_estimate
from wekalike_plugins.classifiers.trees._j48.reduced_error import prune_by_reduced_error
from wekalike_plugins.classifiers.trees._j48.working_tree import WorkingTree
from wekalike_plugins.common.c45.learner import C45Learner
from wekalike_plugins.common.c45.options import (
    DEFAULT_CONFIDENCE,
    DEFAULT_FOLDS,
    BinarySplits,
    ConfidenceLevel,
    Folds,
    KeepMidpoints,
    MinWeight,
    NoCutPenalty,
    Unpruned,
    check_pruning,
    holds_out,
    pruning_confidence,
    split_settings,
)

__all__ = ["J48", "C45Tree"]


class J48(C45Learner):
    """A C4.5 decision tree.

    It splits on the attribute of the best gain ratio, shares a row that misses the attribute among
    the branches, and prunes where a pessimistic estimate of the errors does not rise.

    Learnt figures
    --------------
    `measures()` has `TreeSize`, `NumLeaves` and `NumRules`. `model.tree` holds the tests as arrays
    by node, and `model.labels`, `model.weights` and `model.errors` what the text shows of each.

    References
    ----------
    Quinlan (1993), C4.5: Programs for Machine Learning. Morgan Kaufmann.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import J48
    >>> fitted = J48(confidence=0.1).fit(load_dataset("iris"))
    >>> fitted.measures()["NumLeaves"]
    4
    """

    # Rows without a class never grow the tree, but thresholds may be taken from their values.
    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.WEIGHTS | Handles.UNLABELLED_ROWS

    keep_rows: Annotated[bool, Option("-L", "Keep the rows of each node, for the graph.")] = False
    no_collapse: Annotated[
        bool, Option("-O", "Keep subtrees that do not lower the training errors.")
    ] = False
    unpruned: Unpruned = False
    no_raising: Annotated[
        bool, Option("-S", "In pruning, never replace a node by its heaviest branch.")
    ] = False
    reduced_error_pruning: Annotated[
        bool, Option("-R", "Prune by the errors on held-out rows, not by an estimate.")
    ] = False
    binary_splits: BinarySplits = False
    laplace: Annotated[
        bool, Option("-A", "Smooth probabilities by adding 1 to each class of a leaf.")
    ] = False
    no_cut_penalty: NoCutPenalty = False
    keep_midpoints: KeepMidpoints = False
    folds: Folds = DEFAULT_FOLDS
    holdout_seed: Annotated[
        int, Option("-Q", "With -R, the seed that picks the held-out rows.", shown=holds_out)
    ] = 1
    confidence: ConfidenceLevel = DEFAULT_CONFIDENCE
    min_weight: MinWeight = 2

    def __post_init__(self) -> None:
        check_pruning(self)
        if self.unpruned and self.no_raising:
            raise OptionError("-S has no effect with -U. Drop one of them.")
        if self.holdout_seed != 1 and not self.reduced_error_pruning:
            raise OptionError("-Q has no effect without -R. Drop it, or add -R.")

    def build(self, data: Dataset, *, in_weka_order: bool) -> C45Tree:
        tree = self._with_held_out(data) if self.reduced_error_pruning else self._on_all(data)
        finisher = Finisher(tree, self.min_weight)
        node_rows = None
        if self.keep_rows:
            node_rows = _joined(data, finisher.count_and_keep_rows())
        else:
            finisher.count(in_weka_order)
        totals, labels, weights, errors = finisher.figures()
        return C45Tree(
            tree=finisher.to_tree(self.keep_midpoints),
            totals=totals,
            labels=labels,
            weights=weights,
            errors=errors,
            is_pruned=not self.unpruned,
            laplace=self.laplace,
            full_thresholds=self.binary_splits,
            node_rows=node_rows,
        )

    def shown_weights(self, model: C45Tree) -> tuple[Floats, Floats]:
        return model.weights, model.errors

    def _on_all(self, data: Dataset) -> WorkingTree:
        tree = WorkingTree(data)
        grow(tree, split_settings(self))
        if not self.no_collapse:
            collapse(tree)
        if not self.unpruned:
            prune_by_estimate(tree, pruning_confidence(self), not self.no_raising)
        return tree

    def _with_held_out(self, data: Dataset) -> WorkingTree:
        labelled = np.flatnonzero(data.y >= 0)
        if len(labelled) < self.folds:
            raise CapabilityError(
                f"J48 -R needs a training row with a class for each of its {self.folds} folds, "
                f"and there are {len(labelled)}. Lower -N, or drop -R."
            )
        random = Random(self.holdout_seed)
        order = stratify(data, random.shuffled(labelled), self.folds)
        growing, held_out = fold(order, self.folds, self.folds - 1)
        tree = WorkingTree(data, random.shuffled(growing))
        grow(tree, split_settings(self))
        prune_by_reduced_error(tree, held_out)
        return tree


def _joined(data: Dataset, by_node: list[tuple[Ints, Floats]]) -> NodeRows:
    positions, weights = zip(*by_node, strict=True)
    return NodeRows(
        data=data,
        starts=np.cumsum([0, *map(len, positions)], dtype=np.int32),
        positions=np.concatenate(positions),
        weights=np.concatenate(weights),
    )
