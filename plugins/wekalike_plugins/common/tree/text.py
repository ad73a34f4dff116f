"""A tree as indented text and as Graphviz statements."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from wekalike.plugin import Attribute, Header
from wekalike.plugin.java import escape, java_text, num
from wekalike_plugins.common.tree.kinds import NodeKind
from wekalike_plugins.common.tree.tree import Neighbours, Tree

_SIGNS: dict[int, tuple[str, str]] = {
    NodeKind.AT_MOST: ("<=", ">"),
    NodeKind.BELOW: ("<", ">="),
    NodeKind.ONE_LABEL: ("=", "!="),
}


class Visit(NamedTuple):
    """A node, as it is met depth first."""

    node: int
    parent: int  # -1 for the root
    branch: int
    depth: int
    number: int  # how many nodes were met before it
    is_leaf: bool


def depth_first(tree: Tree) -> Iterator[Visit]:
    first_children = tree.first_children.tolist()
    branch_counts = tree.branch_counts().tolist()
    pending = [(0, -1, 0, 0)]
    for number in range(tree.size):
        node, parent, branch, depth = pending.pop()
        yield Visit(node, parent, branch, depth, number, branch_counts[node] == 0)
        for branch in reversed(range(branch_counts[node])):
            pending.append((first_children[node] + branch, node, branch, depth + 1))


def outcome_text(
    attribute: Attribute,
    kind: int,
    threshold: float,
    branch: int,
    neighbours: Neighbours | None,
    decimals: int | None,
) -> str:
    """What holds in one branch of a test, such as `<= 2.5` or `= sunny`.

    A threshold has all its digits if `decimals` is None.
    """
    if kind not in _SIGNS:
        return f"= {attribute.labels[branch]}"
    if attribute.is_nominal:
        value = attribute.labels[int(threshold)]
    elif decimals is None:
        value = java_text(threshold)
    elif neighbours is None:
        value = num(threshold, decimals)
    else:
        value = parting_text(kind, threshold, neighbours, decimals)
    return f"{_SIGNS[kind][branch]} {value}"


def parting_text(kind: int, threshold: float, neighbours: Neighbours, decimals: int) -> str:
    """With the fewest further decimals that send every training row down the right branch."""
    if not math.isfinite(threshold):
        return num(threshold, decimals)
    below, above = neighbours
    while True:
        text = num(threshold, decimals)
        shown = float(text)
        if below < shown <= above if kind == NodeKind.BELOW else below <= shown < above:
            return java_text(shown) if 0 < abs(shown) < 1e-15 else text
        if shown == threshold:
            return java_text(below)  # LMT's tolerance has sent a value above it to the left.
        decimals += 1


def tree_text(
    tree: Tree, header: Header, leaf_text: Callable[[Visit], str], decimals: int | None
) -> str:
    """A line per branch, each starting with a line feed. A single leaf is just its text."""
    parts = []
    for visit in depth_first(tree):
        if visit.parent >= 0:
            name = header.names[tree.attributes.item(visit.parent)]
            outcome = _outcome(tree, header, visit, decimals)
            parts.append(f"\n{'|   ' * (visit.depth - 1)}{name} {outcome}")
        if visit.is_leaf:
            parts.append(leaf_text(visit))
    return "".join(parts)


def graph_statements(
    tree: Tree,
    header: Header,
    leaf_text: Callable[[Visit], str],
    decimals: int | None,
    *,
    ending: Callable[[Visit], str],
    numbered: bool = False,
) -> str:
    """What stands between the braces of a graph: each node, after the edge that leads to it.

    Names and texts are escaped here. `ending` gives what follows a node's label, up to the
    closing bracket. `numbered` counts the nodes in their labels, and starts edges with a space.
    """
    parts = []
    numbers = {}
    for visit in depth_first(tree):
        numbers[visit.node] = visit.number
        if visit.parent >= 0:
            outcome = " " * numbered + escape(_outcome(tree, header, visit, decimals))
            parts.append(f'N{numbers[visit.parent]}->N{visit.number} [label="{outcome}"]\n')
        label = leaf_text(visit) if visit.is_leaf else header.names[tree.attributes[visit.node]]
        if numbered:
            label = f"{visit.number + 1}{'' if visit.is_leaf else ': '}{label}"
        parts.append(f'N{visit.number} [label="{escape(label)}"{ending(visit)}]\n')
    return "".join(parts)


def _outcome(tree: Tree, header: Header, visit: Visit, decimals: int | None) -> str:
    attribute = header.attributes[tree.attributes.item(visit.parent)]
    kind, threshold = tree.kinds.item(visit.parent), tree.thresholds.item(visit.parent)
    neighbours = None if tree.neighbours is None else tree.neighbours[visit.parent].tolist()
    return outcome_text(attribute, kind, threshold, visit.branch, neighbours, decimals)
