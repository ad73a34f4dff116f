"""Bagged random trees."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np

from wekalike.plugin import (
    Classifier,
    Dataset,
    Floats,
    Handles,
    Header,
    Model,
    Option,
    Seed,
    SkipChecks,
    num,
    weka_order,
)
from wekalike_plugins.classifiers.meta._ensemble import Iterations, Slots
from wekalike_plugins.classifiers.meta.bagging import (
    BaggedModel,
    Bagging,
    BagPercent,
    OutOfBag,
    OutOfBagInformation,
    PrintMembers,
    StoreOutOfBag,
)
from wekalike_plugins.classifiers.trees._growth.model import VarianceShare
from wekalike_plugins.classifiers.trees.random_tree import (
    AllowUnclassified,
    AttributesPerNode,
    MaxDepth,
    MinLeafWeight,
    RandomTree,
    RandomTreeModel,
    RefitFolds,
    TiesByDraw,
)

_IMPORTANCE_TITLE = (
    "Attribute importance based on average impurity decrease "
    "(and number of nodes using that attribute)"
)


class ForestModel(BaggedModel):
    print_importance: bool

    def importance(self, header: Header) -> tuple[Floats, Floats]:
        """By attribute: the mean gain of the splits on it, and their number."""
        totals = np.zeros((len(header.attributes), 2))
        for member in self.members:
            if isinstance(member.model, RandomTreeModel):
                split_totals = member.model.split_totals
                totals[split_totals[:, 0].astype(np.intp)] += split_totals[:, 1:]
        gains, splits = totals.T
        return gains / np.maximum(splits, 1), splits

    def describe(self, header: Header) -> str:
        text = f"RandomForest\n\n{super().describe(header)}"
        if self.print_importance:
            text += f"\n\n{_IMPORTANCE_TITLE}\n\n{''.join(self._importance_lines(header))}"
        return text

    def _importance_lines(self, header: Header) -> Iterator[str]:
        scores, splits = self.importance(header)
        # The class is sorted too, since it affects the order of equal scores.
        for index in weka_order(scores)[::-1]:
            if index != header.class_index:
                score = num(scores[index], self.base.decimal_places, width=10)
                yield f"{score} ({num(splits[index], 0, width=6)})  {header.names[index]}\n"


class RandomForest(Classifier):
    """Averages random trees, each grown on its own random sample of the rows.

    Leo Breiman (2001), Random Forests.
    """

    handles = RandomTree.handles | Handles.UNLABELLED_ROWS

    bag_percent: BagPercent = 100
    out_of_bag: OutOfBag = False
    store_out_of_bag: StoreOutOfBag = False
    out_of_bag_information: OutOfBagInformation = False
    print_members: PrintMembers = False
    print_importance: Annotated[
        bool, Option("-attribute-importance", "Print the mean gain of each attribute's splits.")
    ] = False
    iterations: Iterations = 100
    slots: Slots = 1
    skip_checks: SkipChecks = False
    attributes_per_node: AttributesPerNode = 0
    min_leaf_weight: MinLeafWeight = 1.0
    min_variance_share: VarianceShare = 0.001
    seed: Seed = 1
    max_depth: MaxDepth = 0
    refit_folds: RefitFolds = 0
    allow_unclassified: AllowUnclassified = False
    ties_by_draw: TiesByDraw = False

    def __post_init__(self) -> None:
        self._as_bagging()  # The parts check their own options.

    def train(self, data: Dataset) -> Model:
        bagged = self._as_bagging().train(data)
        return ForestModel(**vars(bagged), print_importance=self.print_importance)

    def _as_bagging(self) -> Bagging:
        tree = RandomTree(**self._options_of(RandomTree) | {"skip_checks": True})
        return Bagging(**self._options_of(Bagging), copies_as_weights=True, base=tree)

    def _options_of(self, part: type[Classifier]) -> dict[str, Any]:
        keywords = (option.keyword for option in part.declared_options())
        return {keyword: getattr(self, keyword) for keyword in keywords if hasattr(self, keyword)}
