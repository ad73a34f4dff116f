"""A tree that tries only a few attributes, drawn at random, in each node."""

import math
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Classifier,
    Dataset,
    Floats,
    Handles,
    Header,
    Ints,
    Model,
    Option,
    OptionError,
    Random,
    Seed,
)
from wekalike.plugin.ensembles import data_seeded_random
from wekalike.plugin.evaluation import fold, stratify
from wekalike.plugin.java import EPSILON, row_totals, total
from wekalike_plugins.classifiers.rules.zero_r import fallback_model
from wekalike_plugins.classifiers.trees._growth.grower import Grower
from wekalike_plugins.classifiers.trees._growth.held_out import refit
from wekalike_plugins.classifiers.trees._growth.model import (
    GrownTreeModel,
    VarianceShare,
    check_spreads,
)
from wekalike_plugins.common.tree import PredictionRule, Tree

AttributesPerNode = Annotated[
    int, Option("-K", "Attributes to draw in each node; 0 for log2 of their number, plus 1.")
]
MinLeafWeight = Annotated[
    float, Option("-M", "Do not split a node that weighs less than twice this.", min=0)
]
MaxDepth = Annotated[
    int,
    Option("-depth", "The greatest depth; 0 for no limit.", shown=lambda tree: tree.max_depth > 0),
]
RefitFolds = Annotated[
    int,
    Option(
        "-N",
        "Hold out one of this many folds, and fill the leaves from it; 0 for none.",
        shown=lambda tree: tree.refit_folds > 0,
    ),
]
AllowUnclassified = Annotated[
    bool, Option("-U", "Leave a row unclassified if no training row reached its leaf.")
]
TiesByDraw = Annotated[
    bool, Option("-B", "Of equally good attributes take the first drawn, not the first declared.")
]


class RandomTreeModel(GrownTreeModel):
    graph_name = "RandomTree"
    leaf_shape = " shape=box"

    attributes_per_node: int
    max_depth: int
    allow_unclassified: bool
    spreads: Floats | None  # by node, for a numeric class: weight and variance

    @property
    def rule(self) -> PredictionRule:
        return PredictionRule(empty_abstains=self.allow_unclassified)

    @property
    def means_and_variances(self) -> tuple[Floats, Floats]:
        assert self.spreads is not None
        means = self.tree.entry_weights  # A mean of 0 has no entry.
        return means if len(means) else np.zeros(1), self.spreads[:, 1]

    def distribution(self, data: Dataset) -> Floats:
        """If part of a row abstains, the rest answers for it. In a vote, only the rest counts."""
        result = super().distribution(data)
        if self.allow_unclassified and data.header.classes:
            sums = row_totals(result)[:, None]
            np.divide(result, sums, out=result, where=(sums > 0) & (sums < 1 - EPSILON))
        return result

    def leaf_text(self, header: Header, node: int) -> str:
        labels, weights = self.tree.entries(node)
        if self.spreads is not None:
            mean = weights[0] if weights else 0.0
            return f" : {self.mean_text(mean)} ({self.pair_text(header, *self.spreads[node])})"
        largest = max(weights, default=0.0)
        label = labels[weights.index(largest)] if largest > 0 else 0
        weight = total(weights)
        return f" : {header.classes[label]} ({self.pair_text(header, weight, weight - largest)})"

    def describe(self, header: Header) -> str:
        limit = f"\nMax depth of tree: {self.max_depth}" if self.max_depth > 0 else ""
        return f"\nRandomTree\n==========\n{self.tree_and_size(header)}{limit}"

    def validate(self, header: Header) -> None:
        super().validate(header)
        check_spreads(self.spreads, self.tree, header)


class RandomTree(Classifier):
    """An unpruned tree that tries only a few attributes, drawn at random, in each node.

    It splits by information gain, or by variance if the class is numeric, and draws further
    attributes while none has gained. It is the member of RandomForest.

    Learnt figures
    --------------
    `fitted.model.tree` holds the nodes as arrays, with their number as `size` and that of the
    leaves as `leaf_count`. `fitted.model.attributes_per_node` is how many attributes a node drew
    at least.

    References
    ----------
    Leo Breiman (2001). Random Forests. Machine Learning 45(1), 5-32.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import RandomTree
    >>> model = RandomTree(max_depth=2).fit(load_dataset("iris")).model
    >>> model.tree.leaf_count, model.attributes_per_node
    (3, 3)
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.NUMERIC_CLASS | Handles.WEIGHTS

    attributes_per_node: AttributesPerNode = 0
    min_leaf_weight: MinLeafWeight = 1.0
    min_variance_share: VarianceShare = 0.001
    seed: Seed = 1
    max_depth: MaxDepth = 0
    refit_folds: RefitFolds = 0
    allow_unclassified: AllowUnclassified = False
    ties_by_draw: TiesByDraw = False

    def __post_init__(self) -> None:
        if self.refit_folds == 1:
            raise OptionError("-N needs 2 or more folds, or 0 to hold out no rows.")

    def train(self, data: Dataset) -> Model:
        if not data.header.features:
            return fallback_model(self, data)
        grower = self.grow(data)
        return self.model_of(grower.builder.finish(), grower.node_spreads(), data.header)

    def grow(self, data: Dataset) -> Grower:
        random = data_seeded_random(data, self.seed)
        if self.refit_folds < 1:
            return self.grow_bags(data, None, [random])
        order = stratify(data, random.permutation(len(data)), self.refit_folds)
        kept, held_out = fold(order, self.refit_folds, 1)
        grower = self.grow_bags(data.take(random.shuffled(kept)), None, [random])
        if data.weights[held_out].any():
            refit(grower, data.take(held_out))
        return grower

    def grow_bags(self, data: Dataset, starts: Ints | None, randoms: list[Random]) -> Grower:
        """Grow a tree from each generator, without refitting. Without `starts`, there is one."""
        return Grower(
            data,
            min_weight=self.min_leaf_weight,
            variance_share=self.min_variance_share,
            max_depth=self.max_depth or -1,
            starts=starts,
            randoms=randoms,
            draws=self.draws(data.header),
            ties_by_draw=self.ties_by_draw,
        )

    def draws(self, header: Header) -> int:
        """How many attributes each node tries at least."""
        features = len(header.features)
        if self.attributes_per_node < 1:
            return int(math.log(features) / math.log(2)) + 1
        return min(self.attributes_per_node, features)

    def model_of(self, tree: Tree, spreads: Floats | None, header: Header) -> RandomTreeModel:
        return RandomTreeModel(
            tree=tree,
            decimal_places=self.decimal_places,
            attributes_per_node=self.draws(header),
            max_depth=self.max_depth,
            allow_unclassified=self.allow_unclassified,
            spreads=spreads,
        )

    def as_trained(self, model: Model) -> Self:
        if isinstance(model, RandomTreeModel):
            return self.replace(attributes_per_node=model.attributes_per_node)
        return self
