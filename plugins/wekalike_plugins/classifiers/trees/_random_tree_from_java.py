"""A RandomTree that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Floats, Header
from wekalike.plugin.from_java import JavaObject, header_of, options_of
from wekalike_plugins.classifiers.trees._growth.from_java import grown_node, grown_spread
from wekalike_plugins.classifiers.trees.random_tree import RandomTree
from wekalike_plugins.common.tree import Tree
from wekalike_plugins.common.tree.from_java import linked_tree, refuse_fallback


def scheme_of(saved: JavaObject) -> RandomTree:
    return RandomTree(
        **options_of(
            saved,
            attributes_per_node="m_KValue",
            min_leaf_weight="m_MinNum",
            min_variance_share="m_MinVarianceProp",
            seed="m_randomSeed",
            max_depth="m_MaxDepth",
            refit_folds="m_NumFolds",
            allow_unclassified="m_AllowUnclassifiedInstances",
            ties_by_draw="m_BreakTiesRandomly",
        )
    )


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    scheme, header = scheme_of(saved), own_header(saved)
    model = scheme.model_of(*tree_of(saved, header), header)
    return Fitted(scheme=scheme, header=header, model=model)


def own_header(saved: JavaObject) -> Header:
    refuse_fallback(saved)
    return header_of(saved["m_Info"])


def tree_of(saved: JavaObject, header: Header) -> tuple[Tree, Floats | None]:
    """The nodes, with their spreads if the class is numeric."""
    tree, nodes = linked_tree(
        saved["m_Tree"],
        lambda node: grown_node(node, header, node["m_ClassDistribution"]),
        header.outputs,
    )
    return tree, None if header.classes else np.array(list(map(grown_spread, nodes)))
