"""From the linked nodes of a tree that WEKA saved to parallel arrays."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Floats
from wekalike.plugin.from_java import JavaObject
from wekalike_plugins.common.tree.kinds import NodeKind
from wekalike_plugins.common.tree.tree import Tree


class SavedNode(NamedTuple):
    """What a converter reads from one node."""

    kind: NodeKind
    attribute: int = 0
    threshold: float = 0.0
    children: Sequence[JavaObject] = ()
    shares: Sequence[float] = ()  # by child
    weights: Floats | None = None  # by class, or the one mean


def linked_tree(
    root: JavaObject, read: Callable[[JavaObject], SavedNode], outputs: int
) -> tuple[Tree, list[JavaObject]]:
    """The tree, and the saved object of each of its nodes."""
    objects, nodes, shares, seen = [root], [], [1.0], set()
    for saved in objects:
        if saved in seen:
            raise ValueError("the nodes do not form a tree")
        seen.add(saved)
        nodes.append(node := read(saved))
        objects += node.children
        shares += node.shares
    kinds, attributes, thresholds, children, _, weights = zip(*nodes, strict=True)
    counts = np.array([len(each) for each in children])
    weighed = [number for number, each in enumerate(weights) if each is not None]
    table = np.array([weights[number] for number in weighed], float).reshape(len(weighed), outputs)
    entry_counts = np.zeros(len(nodes), np.intp)
    entry_counts[weighed] = np.count_nonzero(table, axis=1)
    tree = Tree(
        kinds=np.array(kinds, np.uint8),
        attributes=np.array(attributes, np.int32),
        thresholds=np.array(thresholds, float),
        first_children=np.where(counts > 0, 1 + np.cumsum(counts) - counts, 0).astype(np.int32),
        shares=np.array(shares, float),
        entry_starts=np.append(0, np.cumsum(entry_counts)).astype(np.int32),
        entry_classes=np.nonzero(table)[1].astype(np.int32),
        entry_weights=table[table != 0],
    )
    return tree, objects


def without_neighbours(tree: Tree) -> Tree:
    """For a text that asks which training values lie next to a threshold: WEKA keeps none."""
    return dataclasses.replace(tree, neighbours=np.tile([-np.inf, np.inf], (tree.size, 1)))


def refuse_fallback(saved: JavaObject) -> None:
    """WEKA puts a ZeroR in place of a scheme that has nothing to learn from."""
    if saved.get("m_zeroR") or saved.get("m_ZeroR"):
        raise saved.not_covered("where it fell back on ZeroR")
