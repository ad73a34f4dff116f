"""A decision tree for streams, which splits a leaf once its rows leave no doubt."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np

from wekalike.plugin import (
    Bools,
    Dataset,
    Floats,
    Handles,
    Header,
    Model,
    Option,
    UpdateableClassifier,
)
from wekalike.plugin.java import total
from wekalike_plugins.classifiers.trees._hoeffding.growth import Grower, Settings
from wekalike_plugins.classifiers.trees._hoeffding.nodes import (
    ADAPTIVE,
    MAJORITY,
    FeatureScales,
    HoeffdingNode,
)
from wekalike_plugins.classifiers.trees._hoeffding.text import bayes_leaves, graph_text, tree_text
from wekalike_plugins.common.empty_classes import without_empty_winners
from wekalike_plugins.common.features import refuse_huge_values


class HoeffdingTreeModel(Model):
    nodes: tuple[HoeffdingNode, ...]  # The root is first, and a parent comes before its children.
    scales: FeatureScales
    bayes_weight: float
    prints_leaves: bool

    def distribution(self, data: Dataset) -> Floats:
        seen = {label for node in self.nodes for label in node.classes}
        empty = sorted(set(range(data.header.outputs)) - seen)
        return without_empty_winners(self._probabilities, data, empty)

    def describe(self, header: Header) -> str:
        if not self.nodes[0].tally:
            return "No model built yet!"
        text = tree_text(self.nodes, header)
        if not self.prints_leaves:
            return text
        models = (
            f"{name}\n{(leaf.bayes or self.scales.blank_bayes(header)).describe(header)}"
            for name, leaf in bayes_leaves(self.nodes, header)
        )
        return f"{text}\n\n{''.join(models)}"

    def graph(self, header: Header) -> str:
        return graph_text(self.nodes, header)

    def validate(self, header: Header) -> None:
        features, classes = len(header.features), header.outputs
        if not self.scales.origins.shape == self.scales.units.shape == (features,):
            raise ValueError("the scales do not fit the attributes")
        children = sorted(child for node in self.nodes for child in node.children)
        if not self.nodes or children != list(range(1, len(self.nodes))):
            raise ValueError("the nodes do not form a tree")
        slots = sum(len(each.labels) for each in header.features)
        for place, node in enumerate(self.nodes):
            if node.bayes:
                node.bayes.validate(header)
            if not (
                len(set(node.classes)) == len(node.tally)
                and {*node.classes, *node.own_classes} <= set(range(classes))
                and (node.counts is None or node.counts.shape == (slots, classes))
                and (node.moments is None or node.moments.shape == (features, classes, 5))
                and (not node.children or (min(node.children) > place and _test_fits(node, header)))
            ):
                raise ValueError("a node does not fit the attributes")

    def _probabilities(self, data: Dataset, allowed: Bools) -> Floats:
        result = np.empty((len(data), len(allowed)))
        pending = [(self.nodes[0], np.arange(len(data)))]
        while pending:
            node, rows = pending.pop()
            if node.bayes and self._asks_bayes(node):
                result[rows] = node.bayes.distribution(data.take(rows))
                continue
            counts = allowed.astype(np.float64)
            counts[list(node.classes)] = node.tally
            result[rows] = counts / total(counts)  # It stands for the rows that no child takes.
            if node.children:
                parts = node.branches(data.take(rows).column(node.attribute))
                reached = zip(node.children, parts, strict=True)
                pending += [(self.nodes[child], rows[part]) for child, part in reached if len(part)]
        return result

    def _asks_bayes(self, leaf: HoeffdingNode) -> bool:
        if self.bayes_weight and not total(leaf.tally) - leaf.mark > self.bayes_weight:
            return False
        if leaf.kind != ADAPTIVE:
            return True
        # An inherited tally rests on more rows than naive Bayes does, so it takes a tie.
        lead = leaf.bayes_hits - leaf.majority_hits
        return lead > 0 if leaf.is_inherited else lead >= 0


def _test_fits(node: HoeffdingNode, header: Header) -> bool:
    if node.attribute not in header.feature_indices:
        return False
    labels = header.attributes[node.attribute].labels
    is_known = set(node.labels) <= set(range(len(labels)))
    return is_known and len(node.children) == (len(node.labels) if labels else 2)


class HoeffdingTree(UpdateableClassifier):
    """Grows a tree in one pass: a leaf splits once the best attribute is sure to be the best.

    It keeps no rows, so it suits very large data and `fitted.update(rows)`. It needs thousands of
    rows to grow, and their order matters. A row that misses a tested value is not learnt from.

    Learnt figures
    --------------
    `fitted.model.nodes` has the nodes, the root first. Each has the `tally` of its `classes`, and
    any `children`.

    References
    ----------
    Domingos and Hulten (2000), Mining High-Speed Data Streams.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import HoeffdingTree
    >>> iris = wekalike.load_dataset("iris")
    >>> HoeffdingTree().fit(iris).update(iris.take(slice(10))).model.nodes[0].tally
    (61.0, 51.0, 51.0)
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.WEIGHTS

    leaves: Annotated[
        Literal[0, 1, 2],
        Option("-L", "How leaves predict: 0 by majority, 1 by naive Bayes, 2 by the better."),
    ] = 2
    criterion: Annotated[
        Literal[0, 1], Option("-S", "What judges a split: 0 is Gini, 1 information gain.")
    ] = 1
    split_confidence: Annotated[
        float, Option("-E", "The allowed chance of a wrong split.", above=0, max=1)
    ] = 1e-7
    tie_threshold: Annotated[
        float, Option("-H", "Split anyway once the merits are known this closely.", min=0)
    ] = 0.05
    least_share: Annotated[
        float, Option("-M", "The share of the weight that two branches must exceed.", min=0)
    ] = 0.01
    grace_weight: Annotated[
        float, Option("-G", "The weight that a leaf sees between tries to split.", min=0)
    ] = 200.0
    bayes_weight: Annotated[
        float,
        Option("-N", "The weight since its last try that a leaf needs to use naive Bayes.", min=0),
    ] = 0.0
    print_leaves: Annotated[bool, Option("-P", "Print the leaves' naive Bayes models.")] = False

    def capabilities(self) -> Handles:
        return self.handles if self.leaves == MAJORITY else self.handles & ~Handles.DATE_ATTRIBUTES

    def options(self) -> list[str]:
        """WEKA leaves out the options that all classifiers have."""
        return super().options()[: 14 + self.print_leaves]

    def train(self, data: Dataset) -> HoeffdingTreeModel:
        refuse_huge_values("HoeffdingTree", data)
        seedling = HoeffdingTreeModel(
            nodes=(HoeffdingNode(kind=self.leaves),),
            scales=FeatureScales.of(data),
            bayes_weight=self.bayes_weight,
            prints_leaves=self.print_leaves,
        )
        return self._grown(seedling, data)

    def update(self, model: HoeffdingTreeModel, data: Dataset) -> HoeffdingTreeModel:
        if not model.nodes[0].tally:
            return self.train(data)
        refuse_huge_values("HoeffdingTree", data)
        return self._grown(model, data)

    def _grown(self, model: HoeffdingTreeModel, data: Dataset) -> HoeffdingTreeModel:
        settings = Settings(
            leaf_kind=self.leaves,
            uses_gini=self.criterion == 0,
            confidence=self.split_confidence,
            tie_threshold=self.tie_threshold,
            least_share=self.least_share,
            grace=self.grace_weight,
        )
        return replace(model, nodes=Grower(settings, model.scales, model.nodes, data).grow())
