"""A REPTree that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Floats, Header
from wekalike.plugin.from_java import JavaObject, header_of, options_of
from wekalike.plugin.java import total
from wekalike_plugins.classifiers.trees._growth.from_java import grown_node, grown_spread, spread
from wekalike_plugins.classifiers.trees.rep_tree import REPTree, REPTreeModel
from wekalike_plugins.common.tree.from_java import linked_tree, refuse_fallback


def scheme_of(saved: JavaObject) -> REPTree:
    options = options_of(
        saved,
        min_variance_share="m_MinVarianceProp",
        folds="m_NumFolds",
        seed="m_Seed",
        max_depth="m_MaxDepth",
        unpruned="m_NoPruning",
        initial_count="m_InitialCount",
        spread_initial_count="m_SpreadInitialCount",
    )
    if not saved["m_MinNum"].is_integer():
        raise saved.not_covered("with a minimum leaf weight that is not a whole number")
    return REPTree(**options, min_leaf_weight=int(saved["m_MinNum"]))


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    refuse_fallback(saved)
    scheme, header = scheme_of(saved), header_of(saved["m_Tree"]["m_Info"])
    tree, nodes = linked_tree(
        saved["m_Tree"],
        lambda node: grown_node(node, header, _weights(node, header)),
        header.outputs,
    )
    parents = [0, *np.repeat(range(tree.size), tree.branch_counts()).tolist()]
    figures = np.zeros((tree.size, 5))
    for number, (node, parent) in enumerate(zip(nodes, parents, strict=True)):
        figures[number] = _figures(node, header, figures[parent, 0])
    model = REPTreeModel(
        tree=tree,
        decimal_places=scheme.decimal_places,
        smoothing=scheme.initial_count / (header.outputs if scheme.spread_initial_count else 1),
        figures=figures,
    )
    return Fitted(scheme=scheme, header=header, model=model)


def _weights(node: JavaObject, header: Header) -> Floats | None:
    output: Floats | None = node["m_ClassProbs"]
    if output is None or not header.classes:
        return output
    return np.add(*_class_weights(node, header))


def _class_weights(node: JavaObject, header: Header) -> list[Floats]:
    """Of the growing rows, and of the held-out ones."""
    both = node["m_Distribution"], node["m_HoldOutDist"]
    return [np.zeros(header.outputs) if each is None else each for each in both]


def _figures(node: JavaObject, header: Header, parents_prediction: float) -> list[float]:
    output = node["m_ClassProbs"]
    if not header.classes:
        held_out = spread(node["m_HoldOutDist"][0], node["m_HoldOutError"])
        return [parents_prediction if output is None else output[0], *grown_spread(node), *held_out]
    label = int(parents_prediction if output is None else output.argmax())
    figures: list[float] = [label]
    for weights in _class_weights(node, header):
        figures += [total(weights), total(weights) - weights[label]]
    return figures
