"""Bagged random trees."""

from typing import Annotated, Any

import numpy as np

from wekalike.plugin import (
    CapabilityError,
    Classifier,
    Dataset,
    Handles,
    Model,
    Option,
    Seed,
    fit_many,
    parallel_map,
    require_memory,
)
from wekalike.plugin.ensembles import Bootstrap, Iterations, Slots, array_bytes
from wekalike.plugin.options import SkipChecks
from wekalike_plugins.classifiers.meta.bagging import (
    Bagging,
    BagPercent,
    OutOfBag,
    OutOfBagInformation,
    PrintMembers,
    StoreOutOfBag,
)
from wekalike_plugins.classifiers.trees._forest_model import ForestModel, member_seeds
from wekalike_plugins.classifiers.trees._growth.batch import TreeBatch
from wekalike_plugins.classifiers.trees._growth.model import VarianceShare
from wekalike_plugins.classifiers.trees.random_tree import (
    AllowUnclassified,
    AttributesPerNode,
    MaxDepth,
    MinLeafWeight,
    RandomTree,
    RefitFolds,
    TiesByDraw,
)

_CELLS_PER_BATCH = 2**18
"""Cells that the roots of a batch read: milliseconds of work, beside which Python's is small."""


class RandomForest(Classifier):
    """Averages random trees, each grown on its own random sample of the rows.

    Each member is a RandomTree, grown on a bootstrap sample in which a row that was drawn twice
    weighs 2. The forest averages their probabilities, or their numbers.

    Learnt figures
    --------------
    `fitted.measures()["OutOfBagError"]` is the error rate, or the mean absolute error, of each row
    under the trees that did not draw it; it is -1 without `out_of_bag`. `fitted.model.importance()`
    gives, by attribute, the mean gain of the splits on it and their number. `fitted.model.members`
    are the fitted trees.

    References
    ----------
    Leo Breiman (2001). Random Forests. Machine Learning 45(1), 5-32.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import RandomForest
    >>> fitted = RandomForest(iterations=20, out_of_bag=True).fit(load_dataset("iris"))
    >>> round(fitted.measures()["OutOfBagError"], 2)
    0.07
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
        self._parts()  # The parts check their own options.

    def train(self, data: Dataset) -> Model:
        tree, bagging = self._parts()
        has_features = bool(data.header.features)
        model = ForestModel(
            base=tree,
            header=data.header,
            groves=_grow_batches(tree, bagging, data) if has_features else (),
            stand_ins=() if has_features else tuple(fit_many(bagging.plan(data))),
            print_members=self.print_members,
            print_importance=self.print_importance,
        )
        return bagging.with_estimates(model, data)

    def _parts(self) -> tuple[RandomTree, Bagging]:
        tree = RandomTree(**self._options_of(RandomTree)).replace(skip_checks=True)
        return tree, Bagging(**self._options_of(Bagging), copies_as_weights=True, base=tree)

    def _options_of(self, part: type[Classifier]) -> dict[str, Any]:
        keywords = (option.keyword for option in part.declared_options())
        return {keyword: getattr(self, keyword) for keyword in keywords if hasattr(self, keyword)}


def _grow_batches(tree: RandomTree, bagging: Bagging, data: Dataset) -> tuple[TreeBatch, ...]:
    """The trees that `bagging` would train one by one."""
    bootstrap, members = Bootstrap(data), range(bagging.iterations)
    seeds = member_seeds(tree, len(members))
    visits = len(data) * tree.draws(data.header) + len(data.columns)
    refits = tree.refit_folds > 0
    step = 1 if refits else max(1, _CELLS_PER_BATCH // visits)

    def grow(first: int) -> TreeBatch:
        randoms = [bagging.bag_random(member) for member in members[first : first + step]]
        bags = bootstrap.counted_bags(randoms, bagging.bag_percent).labelled()
        if not np.diff(bags.starts).all():
            raise CapabilityError(
                "RandomForest drew a bag without a row of known class. "
                "Give it more such rows, or a higher -P."
            )
        if refits:
            grower = tree.with_seed(seeds[first]).grow(bags.data)
        else:
            randoms = bags.data_seeded_randoms(seeds[first : first + step])
            grower = tree.grow_bags(bags.data, bags.starts, randoms)
        batch = TreeBatch.grown_by(grower, is_printed=bagging.print_members)
        each = array_bytes(batch.nodes) / len(batch.roots)
        require_memory(each * len(members), f"{len(members):,} such members")
        return batch

    return tuple(parallel_map(grow, members[::step], progress=True))
