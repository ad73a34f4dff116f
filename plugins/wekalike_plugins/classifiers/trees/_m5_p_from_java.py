"""A model tree that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Header, Ints
from wekalike.plugin.from_java import JavaObject, converted, header_of, options_of
from wekalike_plugins.classifiers.trees.m5_p import M5P, ModelTree
from wekalike_plugins.common.m5.model import LeafModels
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.tree import NodeKind
from wekalike_plugins.common.tree.from_java import SavedNode, linked_tree, without_neighbours


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    if saved["m_generateRules"] or saved.get("m_useKuenzelEtAlSplitSelection"):
        raise saved.not_covered("with rules, or with another choice of splits")
    (rule,) = saved["m_ruleSet"]
    options = options_of(
        saved,
        unpruned="m_useUnpruned",
        unsmoothed="m_unsmoothedPredictions",
        constant_leaves="m_regressionTree",
        min_split="m_minNumInstances",
    )
    # Older versions print four decimals, whatever their option says.
    scheme = M5P(**options | {"decimal_places": rule.get("m_numDecimalPlaces", 4)})
    filler = converted(saved["m_replaceMissing"], None)
    coder = converted(saved["m_nominalToBinary"], filler.output)
    # WEKA drops the constant attributes, and numbers the rest anew.
    places = {name: place for place, name in enumerate(coder.output.names)}
    kept = np.array([places[name] for name in header_of(rule["m_instances"]).names])

    def read(node: JavaObject) -> SavedNode:
        if node["m_isLeaf"]:
            return SavedNode(NodeKind.LEAF)
        children, attribute = (node["m_left"], node["m_right"]), kept[node["m_splitAtt"]]
        shares = [child["m_numInstances"] / node["m_numInstances"] for child in children]
        return SavedNode(NodeKind.AT_MOST, attribute, node["m_splitValue"], children, shares)

    tree, nodes = linked_tree(rule["m_topOfTree"], read, 1)
    leaves = sorted(np.flatnonzero(tree.is_leaf), key=lambda leaf: nodes[leaf]["m_leafModelNum"])
    numbers = np.zeros(tree.size, np.intp)
    numbers[leaves] = range(len(leaves))
    model = ModelTree(
        preparation=Preparation(steps=(filler, coder)),
        tree=without_neighbours(tree),
        leaf_numbers=numbers,
        models=_leaf_models(scheme, [nodes[leaf] for leaf in leaves], kept),
    )
    return Fitted(scheme=scheme, header=filler.header, model=model)


def _leaf_models(scheme: M5P, leaves: list[JavaObject], kept: Ints) -> LeafModels:
    """WEKA has smoothed them already."""
    models = [leaf["m_nodeModel"] for leaf in leaves]
    slopes = np.array([model["m_coefficients"] for model in models], float)
    used = np.flatnonzero(slopes.any(axis=0))
    errors = np.array([leaf["m_rootMeanSquaredError"] for leaf in leaves])
    return LeafModels(
        features=kept[used],
        slopes=np.ascontiguousarray(slopes[:, used]),
        intercepts=np.array([model["m_intercept"] for model in models]),
        counts=np.array([leaf["m_numInstances"] for leaf in leaves], np.intp),
        percentages=100 * errors / (leaves[0]["m_globalDeviation"] or np.nan),
        # Without the training rows, a small slope cannot be told from noise.
        slope_noise=np.full(len(used), np.inf),
        intercept_noise=np.full(len(leaves), np.inf),
        kind=scheme.kind_text,
        is_smoothed=not scheme.unsmoothed,
        decimal_places=scheme.decimal_places,
    )
