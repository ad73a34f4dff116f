"""A RandomForest that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Floats, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.classifiers.trees import _random_tree_from_java as random_tree
from wekalike_plugins.classifiers.trees._forest_model import ForestModel
from wekalike_plugins.classifiers.trees._growth.batch import TreeBatch
from wekalike_plugins.classifiers.trees.random_forest import RandomForest
from wekalike_plugins.classifiers.trees.random_tree import RandomTree
from wekalike_plugins.common.bagging_from_java import bagging_options, out_of_bag_fields
from wekalike_plugins.common.tree import Tree


def scheme_of(saved: JavaObject) -> RandomForest:
    if "m_bagger" in saved:
        older = options_of(
            saved,
            iterations="m_numTrees",
            attributes_per_node="m_numFeatures",
            max_depth="m_MaxDepth",
            seed="m_randomSeed",
            print_members="m_printTrees",
            ties_by_draw="m_BreakTiesRandomly",
        )
        bagging = saved["m_bagger"]
        return RandomForest(**older, out_of_bag=bool(bagging and bagging["m_CalcOutOfBag"]))
    tree = random_tree.scheme_of(saved["m_Classifier"])
    keywords = (option.keyword for option in RandomTree.declared_options())
    return RandomForest(
        **{keyword: getattr(tree, keyword) for keyword in keywords}
        | bagging_options(saved)
        | options_of(saved, print_importance="m_computeAttributeImportance")
    )


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    bagging = saved.get("m_bagger", saved)  # In 3.6, a forest holds a Bagging and is not one.
    scheme, members = scheme_of(saved), bagging["m_Classifiers"]
    header = random_tree.own_header(members[0])
    model = ForestModel(
        base=random_tree.scheme_of(bagging["m_Classifier"]),
        header=header,
        groves=tuple(_batch_of(member, header) for member in members),
        stand_ins=(),
        print_members=scheme.print_members,
        print_importance=scheme.print_importance,
        **out_of_bag_fields(bagging),
    )
    return Fitted(scheme=scheme, header=header, model=model)


def _batch_of(member: JavaObject, header: Header) -> TreeBatch:
    tree, spreads = random_tree.tree_of(member, header)
    return TreeBatch(
        nodes=tree, roots=(0,), spreads=spreads, split_totals=_split_totals(member, tree)
    )


def _split_totals(member: JavaObject, tree: Tree) -> Floats:
    """WEKA keeps the gains only if it is asked to print them; otherwise they are NaN."""
    if (saved := member.get("m_impurityDecreasees")) is not None:
        totals = np.array(saved)
        used = np.flatnonzero(totals[:, 1])
        return np.column_stack([used, totals[used]])
    used, counts = np.unique(tree.attributes[~tree.is_leaf], return_counts=True)
    return np.column_stack([used, np.full(len(used), np.nan), counts])
