"""A fast decision or regression tree with reduced-error pruning."""

from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Classifier,
    Dataset,
    Floats,
    Handles,
    Header,
    Model,
    Option,
    Random,
    Seed,
)
from wekalike.plugin.evaluation import Split, fold, stratify
from wekalike_plugins.classifiers.rules.zero_r import ConstantModel, constant_model
from wekalike_plugins.classifiers.trees._growth.grower import Grower
from wekalike_plugins.classifiers.trees._growth.held_out import prune
from wekalike_plugins.classifiers.trees._growth.model import GrownTreeModel, VarianceShare
from wekalike_plugins.common.tree import PredictionRule


class REPTreeModel(GrownTreeModel):
    graph_name = "Tree"
    leaf_shape = "shape=box"

    smoothing: float
    # By node: the prediction, the weight and error of the growing rows, and those of the held-out.
    figures: Floats

    @property
    def rule(self) -> PredictionRule:
        return PredictionRule(smoothing=self.smoothing)

    @property
    def means_and_variances(self) -> tuple[Floats, Floats]:
        return self.figures[:, 0], self.figures[:, 2]

    def leaf_text(self, header: Header, node: int) -> str:
        prediction, *figures = self.figures[node].tolist()
        answer = header.classes[int(prediction)] if header.classes else self.mean_text(prediction)
        grown, held_out = self.pair_text(header, *figures[:2]), self.pair_text(header, *figures[2:])
        return f" : {answer} ({grown}) [{held_out}]"

    def describe(self, header: Header) -> str:
        return f"\nREPTree\n============\n{self.tree_and_size(header)}"

    def measures(self, header: Header) -> dict[str, float]:
        return {"TreeSize": self.tree.size}

    def validate(self, header: Header) -> None:
        super().validate(header)
        if self.figures.shape != (self.tree.size, 5):
            raise ValueError("the figures of the leaves do not fit the tree")
        if header.classes and not np.isin(self.figures[:, 0], range(header.outputs)).all():
            raise ValueError("a leaf names a class that the data does not have")


class REPTreeFallback(ConstantModel):
    """ZeroR, for data that has only a class. It counts as one leaf."""

    def measures(self, header: Header) -> dict[str, float]:
        return {"TreeSize": 1}


class REPTree(Classifier):
    """A fast decision or regression tree, pruned on held-out rows.

    It splits by information gain, or by variance if the class is numeric. One fold is held out
    to cut back every branch that does not lower the error, and then joins the counts in the
    leaves. A row with a missing value is shared among the branches.

    Learnt figures
    --------------
    `fitted.measures()["TreeSize"]` is the number of nodes. `fitted.model.tree` holds them as
    arrays. `fitted.model.figures` has a row for each: its prediction, the weight and error of the
    rows that grew it, and those of the held-out rows.

    References
    ----------
    J. Ross Quinlan (1987). Simplifying Decision Trees. International Journal of Man-Machine
    Studies 27(3), 221-234.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import REPTree
    >>> REPTree().fit(load_dataset("iris")).measures()
    {'TreeSize': 5}
    """

    handles = Handles.TABULAR | Handles.ANY_CLASS | Handles.WEIGHTS

    min_leaf_weight: Annotated[
        int, Option("-M", "The least weight in at least two branches of a split.", min=0)
    ] = 2
    min_variance_share: VarianceShare = 0.001
    folds: Annotated[int, Option("-N", "Hold out one of this many folds for pruning.", min=2)] = 3
    seed: Seed = 1
    max_depth: Annotated[int, Option("-L", "The greatest depth; -1 for no limit.")] = -1
    unpruned: Annotated[bool, Option("-P", "Grow on all rows, and do not prune.")] = False
    initial_count: Annotated[
        float, Option("-I", "Weight that every class starts with in each leaf.", min=0)
    ] = 0.0
    spread_initial_count: Annotated[
        bool, Option("-R", "Divide the initial count among the classes.")
    ] = False

    def train(self, data: Dataset) -> Model:
        if not data.header.features:
            preface = "No attributes other than class. Using ZeroR.\n\n"
            return REPTreeFallback(prediction=constant_model(data).prediction, preface=preface)
        growing, held_out = self._set_aside(data)
        grower = Grower(
            data.take(growing),
            min_weight=self.min_leaf_weight,
            variance_share=self.min_variance_share,
            max_depth=self.max_depth,
        )
        smoothing = self.initial_count / (data.header.outputs if self.spread_initial_count else 1)
        figures = prune(grower, data.take(held_out), smoothing)
        return REPTreeModel(
            tree=grower.builder.finish(),
            decimal_places=self.decimal_places,
            smoothing=smoothing,
            figures=figures,
        )

    def _set_aside(self, data: Dataset) -> Split:
        random = Random(self.seed)
        order = stratify(data, random.permutation(len(data)), self.folds)
        if self.unpruned:
            return Split(order, order[:0])
        growing, held_out = fold(order, self.folds, 0)
        return Split(random.shuffled(growing), held_out)
