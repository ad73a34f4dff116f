"""A J48 tree that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, dataset_of, header_of
from wekalike_plugins.classifiers.trees._j48.model import C45Tree, NodeRows
from wekalike_plugins.classifiers.trees.j48 import J48
from wekalike_plugins.common.c45.from_java import Counts, c45_options, split_test
from wekalike_plugins.common.tree import NodeKind
from wekalike_plugins.common.tree.from_java import SavedNode, linked_tree


def scheme_of(saved: JavaObject) -> J48:
    return J48(
        **c45_options(saved),
        keep_rows=saved["m_noCleanup"],
        no_collapse=not saved.get("m_collapseTree", True),
        no_raising=not (saved["m_subtreeRaising"] or saved["m_unpruned"]),
        laplace=saved["m_useLaplace"],
    )


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    scheme, header = scheme_of(saved), header_of(saved["m_root"]["m_train"])
    counts: list[Counts] = []

    def read(node: JavaObject) -> SavedNode:
        counts.append(own := Counts(node))
        if node["m_isLeaf"]:
            kind = NodeKind.EMPTY if node["m_isEmpty"] else NodeKind.LEAF
            return SavedNode(kind, weights=own.by_class)
        test = split_test(node["m_localModel"], header)
        return SavedNode(*test, node["m_sons"], own.shares, own.by_class)

    tree, nodes = linked_tree(saved["m_root"], read, header.outputs)
    shown = [counts[0].shown(0)]
    for own, branches in zip(counts, tree.branch_counts().tolist(), strict=True):
        shown += map(own.shown, range(branches))
    labels, weights, errors = zip(*shown, strict=True)
    model = C45Tree(
        tree=tree,
        totals=np.array([own.total for own in counts]),
        labels=np.array(labels, np.int32),
        weights=np.array(weights),
        errors=np.array(errors),
        is_pruned=not scheme.unpruned,
        laplace=scheme.laplace,
        full_thresholds=scheme.binary_splits,
        node_rows=_node_rows(nodes) if scheme.keep_rows else None,
    )
    return Fitted(scheme=scheme, header=header, model=model)


def _node_rows(nodes: list[JavaObject]) -> NodeRows:
    by_node = [node["m_train"]["m_Instances"] for node in nodes]
    data = dataset_of(nodes[0]["m_train"], [row for rows in by_node for row in rows])
    starts = np.cumsum([0, *map(len, by_node)], dtype=np.int32)
    return NodeRows(data=data, starts=starts, positions=np.arange(len(data)), weights=data.weights)
