"""Logistic model trees."""

import dataclasses
from typing import Annotated

import numpy as np

from wekalike.plugin import Classifier, Dataset, Handles, Option
from wekalike_plugins.classifiers.trees._lmt.growing import Grower
from wekalike_plugins.classifiers.trees._lmt.model import LogisticTreeModel
from wekalike_plugins.classifiers.trees._lmt.pruning import pruned_tree
from wekalike_plugins.classifiers.trees._lmt.views import views_of
from wekalike_plugins.common.c45.single import SplitChooser
from wekalike_plugins.common.features import refuse_huge_values
from wekalike_plugins.common.logit_boost.booster import (
    FOLDS,
    AbsoluteError,
    Booster,
    Schedule,
    UseAic,
    WeightTrim,
)
from wekalike_plugins.common.logit_boost.cells import column_spans
from wekalike_plugins.common.logit_boost.model import classes_without_rows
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

    Landwehr, Hall and Frank (2005), Logistic model trees; Sumner, Frank and Hall (2005), Speeding
    up logistic model tree induction.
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
        views = views_of(filler.transform(data), self.binary_splits)
        chooser = None
        if not self.residual_splits:
            chooser = SplitChooser(views.tested, actual_value=not self.keep_midpoints)
        booster = Booster(data, views.cells)
        grower = Grower(
            views.tested,
            booster,
            self._node_schedule(booster, len(data)),
            min_rows=self.min_split_rows,
            chooser=chooser,
        )
        return LogisticTreeModel.of(
            pruned_tree(data, grower),
            filler,
            spans=column_spans(views.cells),
            empty_classes=classes_without_rows(data),
            binary_splits=self.binary_splits,
            decimal_places=self.decimal_places,
        )

    def _node_schedule(self, booster: Booster, rows: int) -> Schedule:
        """By default, every node runs as many rounds as suit one model of all rows."""
        schedule = Schedule(
            rounds=self.rounds,
            criterion="aic" if self.use_aic else "cross-validation",
            absolute_error=self.absolute_error,
            max_rounds=_MAX_ROUNDS,
            patience=_PATIENCE,
            trim=self.weight_trim,
        )
        if self.rounds >= 0 or self.rounds_per_node:
            return schedule
        _, rounds = booster.fit(np.arange(rows), booster.zero_lines(), schedule)
        return dataclasses.replace(schedule, rounds=rounds)
