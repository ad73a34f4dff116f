"""Gradient-boosted decision trees, grown from histograms."""

import math
from typing import Annotated

from wekalike.plugin import Classifier, DataError, Dataset, Handles, Option, Random, Seed
from wekalike_plugins.classifiers.trees._gradient_boosting.model import BoostedTrees
from wekalike_plugins.classifiers.trees._gradient_boosting.training import (
    BoostingSettings,
    boosted_trees,
)
from wekalike_plugins.common.features import refuse_huge_values


class GradientBoostedTrees(Classifier):
    """Adds up small regression trees, each a Newton step on the log loss or the squared error.

    Numeric attributes are cut into bins at their quantiles, a nominal test parts one label from
    the others, and each test learns which way missing values go. With three or more classes, a
    round grows a tree for each. Rows that are already predicted well are sampled less often. WEKA
    has no such scheme.

    Learnt figures
    --------------
    `fitted.measures()` has `NumIterations`, the rounds that were kept, and `NumLeaves`.

    References
    ----------
    Friedman (2001), Greedy Function Approximation: A Gradient Boosting Machine.

    Ke and others (2017), LightGBM: A Highly Efficient Gradient Boosting Decision Tree.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import GradientBoostedTrees
    >>> fitted = GradientBoostedTrees(iterations=30).fit(wekalike.load_dataset("iris"))
    >>> fitted.measures()["NumIterations"]
    30
    """

    handles = (
        Handles.TABULAR
        | Handles.NOMINAL_CLASS
        | Handles.ONE_LABEL_CLASS
        | Handles.NUMERIC_CLASS
        | Handles.WEIGHTS
    )

    iterations: Annotated[int, Option("-I", "Rounds; with -V, the most rounds.", min=1)] = 200
    learning_rate: Annotated[
        float, Option("-L", "The share of each step that is taken.", above=0, max=1)
    ] = 0.1
    leaves: Annotated[int, Option("-N", "The most leaves of a tree.", min=2)] = 16
    min_leaf_weight: Annotated[
        float,
        Option(
            "-M",
            "The least weight of a leaf. A row weighs 1 on average, times p(1 - p) if the class is "
            "nominal.",
            min=0,
        ),
    ] = 0.1
    ridge: Annotated[
        float, Option("-R", "Added to each leaf's weight, to shrink it.", min=0, below=math.inf)
    ] = 1.0
    row_percent: Annotated[
        float, Option("-P", "Percentage of the rows that each tree draws.", above=0, max=100)
    ] = 80.0
    attribute_percent: Annotated[
        float, Option("-F", "Percentage of the attributes that each tree draws.", above=0, max=100)
    ] = 60.0
    bins: Annotated[int, Option("-bins", "The most bins of an attribute.", min=2, max=255)] = 128
    random_cuts: Annotated[
        bool, Option("-random-cuts", "Try one random cut of each numeric attribute, not all.")
    ] = False
    validation_percent: Annotated[
        float,
        Option("-V", "Percentage of the rows held out to choose the rounds.", min=0, max=50),
    ] = 0.0
    patience: Annotated[
        int, Option("-E", "With -V, stop after this many rounds without a gain.", min=1)
    ] = 40
    seed: Seed = 1

    def train(self, data: Dataset) -> BoostedTrees:
        data = data if (data.weights > 0).all() else data.take(data.weights > 0)
        if len(data) == 0:
            raise DataError("GradientBoostedTrees needs a training row whose weight is above 0.")
        refuse_huge_values("GradientBoostedTrees", data.select([data.header.class_position]))
        settings = BoostingSettings(
            rounds=self.iterations,
            rate=self.learning_rate,
            most_leaves=self.leaves,
            least_hessian=self.min_leaf_weight,
            ridge=self.ridge,
            row_share=self.row_percent / 100,
            attribute_share=self.attribute_percent / 100,
            most_bins=self.bins,
            random_cuts=self.random_cuts,
            held_out_share=self.validation_percent / 100,
            patience=self.patience,
        )
        return boosted_trees(data, settings, Random(self.seed))
