"""A logistic model tree that WEKA saved."""

import dataclasses

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, converted, options_of
from wekalike.plugin.java import EPSILON
from wekalike_plugins.classifiers.trees._lmt.inputs import tested_header
from wekalike_plugins.classifiers.trees._lmt.model import LogisticLeaf, LogisticTreeModel
from wekalike_plugins.classifiers.trees._lmt.residual_split import tolerant_threshold
from wekalike_plugins.classifiers.trees.lmt import LMT
from wekalike_plugins.common.c45.from_java import split_test
from wekalike_plugins.common.logit_boost.from_java import boosted_lines
from wekalike_plugins.common.tree import NodeKind
from wekalike_plugins.common.tree.from_java import SavedNode, linked_tree


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    scheme, filler = _scheme(saved), converted(saved["m_replaceMissing"], None)
    tested = tested_header(filler.header, scheme.binary_splits)
    if len(tested.attributes) != len(filler.header.attributes):
        raise saved.not_covered("with -B on three or more labels, where it read the wrong columns")

    def read(node: JavaObject) -> SavedNode:
        if node["m_isLeaf"]:
            return SavedNode(NodeKind.LEAF)
        children = node["m_sons"]
        return SavedNode(*split_test(node["m_localModel"], tested), children, [0] * len(children))

    tree, nodes = linked_tree(saved["m_tree"], read, filler.header.outputs)
    thresholds = tree.thresholds.copy()
    if scheme.residual_splits:
        cuts = tree.kinds == NodeKind.AT_MOST
        thresholds[cuts] = [tolerant_threshold(each, EPSILON) for each in thresholds[cuts].tolist()]
    model = LogisticTreeModel(
        filler=filler.model,
        binary_splits=scheme.binary_splits,
        tree=dataclasses.replace(tree, thresholds=thresholds),
        shown_thresholds=tree.thresholds,
        leaves=tuple(_leaf(node, filler.header) for node in nodes if node["m_isLeaf"]),
        decimal_places=scheme.decimal_places,
        encodes_once=True,
    )
    return Fitted(scheme=scheme, header=filler.header, model=model)


def _scheme(saved: JavaObject) -> LMT:
    options = options_of(
        saved,
        binary_splits="m_convertNominal",
        residual_splits="m_splitOnResiduals",
        absolute_error="m_errorOnProbabilities",
        rounds="m_numBoostingIterations",
        min_split_rows="m_minNumInstances",
        weight_trim="m_weightTrimBeta",
        use_aic="m_useAIC",
        keep_midpoints="m_doNotMakeSplitPointActualValue",
    )
    return LMT(**options, rounds_per_node=not saved["m_fastRegression"])


def _leaf(node: JavaObject, header: Header) -> LogisticLeaf:
    return LogisticLeaf(
        lines=boosted_lines(node, header),
        own_rounds=node["m_numRegressions"],
        total_rounds=int(node["m_numParameters"]),
        rows=node["m_numInstances"],
    )
