"""Logistic model trees."""

import dataclasses
from typing import Annotated

import numpy as np

from wekalike.plugin import Classifier, Dataset, Handles, Option
from wekalike_plugins.classifiers.trees._lmt.growing import LogisticTreeGrower
from wekalike_plugins.classifiers.trees._lmt.inputs import inputs_of
from wekalike_plugins.classifiers.trees._lmt.model import LogisticTreeModel
from wekalike_plugins.classifiers.trees._lmt.pruning import pruned_tree
from wekalike_plugins.common.c45.node_splitter import NodeSplitter
from wekalike_plugins.common.empty_classes import empty_classes
from wekalike_plugins.common.features import refuse_huge_values
from wekalike_plugins.common.logit_boost.booster import (
    FOLDS,
    AbsoluteError,
    Booster,
    BoostSettings,
    UseAic,
    WeightTrim,
)
from wekalike_plugins.common.logit_boost.design_matrix import column_spans
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

__all__ = ["LMT", "LogisticTreeModel"]

_MAX_ROUNDS = 200
_PATIENCE = 50


class LMT(Classifier):
    """A decision tree with a logistic model in each leaf.

    Every node refines its parent's model by LogitBoost on its own rows. The splits are C4.5's,
    and the tree is pruned by cost and complexity, as CART's is. Missing values become the mean or
    the most frequent label.

    Learnt figures
    --------------
    `measures()` has `TreeSize` and `NumLeaves`. `model.tree` holds the tests as arrays by node, and
    `model.leaves` each leaf's regression `lines`, its `rows` and its `total_rounds`.

    References
    ----------
    Landwehr, Hall and Frank (2005), Logistic Model Trees. Machine Learning 59.

    Sumner, Frank and Hall (2005), Speeding Up Logistic Model Tree Induction. PKDD.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import LMT
    >>> fitted = LMT().fit(load_dataset("iris"))
    >>> fitted.measures()["NumLeaves"]
    1
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS
    min_rows = FOLDS

    binary_splits: Annotated[
        bool, Option("-B", "Split on indicators of labels, instead of giving each a branch.")
    ] = False
    residual_splits: Annotated[
        bool, Option("-R", "Split on the residuals of a node's model, not on the class.")
    ] = False
    rounds_per_node: Annotated[
        bool, Option("-C", "Choose the number of rounds in every node, not once for all.")
    ] = False
    absolute_error: AbsoluteError = False
    rounds: Annotated[
        int, Option("-I", "Rounds in each node; -1 to have that chosen, and 0 is like -C.")
    ] = -1
    min_split_rows: Annotated[
        int, Option("-M", "Split only nodes that have more rows than this.", min=0)
    ] = 15
    weight_trim: WeightTrim = 0.0
    use_aic: UseAic = False
    keep_midpoints: Annotated[
        bool,
        Option(
            "-doNotMakeSplitPointActualValue",
            "Split at the midpoint between two values, not at a value of the data.",
        ),
    ] = False

    def train(self, data: Dataset) -> LogisticTreeModel:
        refuse_huge_values("LMT", data)
        filler = ReplaceMissingValues().train(data)
        inputs = inputs_of(filler.transform(data), self.binary_splits)
        splitter = None
        if not self.residual_splits:
            splitter = NodeSplitter(inputs.tested, actual_value=not self.keep_midpoints)
        booster = Booster(data, inputs.cells)
        grower = LogisticTreeGrower(
            inputs.tested,
            booster,
            self._node_settings(booster, len(data)),
            min_rows=self.min_split_rows,
            splitter=splitter,
        )
        return LogisticTreeModel.of(
            pruned_tree(data, grower),
            filler,
            spans=column_spans(inputs.cells),
            empty_classes=empty_classes(data),
            binary_splits=self.binary_splits,
            decimal_places=self.decimal_places,
        )

    def _node_settings(self, booster: Booster, rows: int) -> BoostSettings:
        """By default, every node runs as many rounds as suit one model of all rows."""
        settings = BoostSettings(
            rounds=self.rounds,
            criterion="aic" if self.use_aic else "cross-validation",
            absolute_error=self.absolute_error,
            max_rounds=_MAX_ROUNDS,
            patience=_PATIENCE,
            trim=self.weight_trim,
        )
        if self.rounds >= 0 or self.rounds_per_node:
            return settings
        _, rounds = booster.fit(np.arange(rows), booster.zero_lines(), settings)
        return dataclasses.replace(settings, rounds=rounds)
