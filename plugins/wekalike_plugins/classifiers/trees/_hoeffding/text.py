"""A Hoeffding tree as text and as a graph."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wekalike.plugin import Header
from wekalike.plugin.java import escape, fixed, nonzero_num
from wekalike_plugins.classifiers.trees._hoeffding.nodes import ADAPTIVE, MAJORITY, HoeffdingNode


class _Visit(NamedTuple):
    place: int
    depth: int
    branch: str  # the attribute and test that lead to it


def tree_text(nodes: Sequence[HoeffdingNode], header: Header) -> str:
    parts, leaves = [], 0
    for place, depth, branch in _depth_first(nodes, header):
        if depth:
            parts.append(f"\n{'|   ' * (depth - 1)}{branch}: ")
        if not (node := nodes[place]).children:
            leaves += 1
            parts.append(_leaf_text(node, header))
            parts.append(f" NB{leaves}" * (node.kind != MAJORITY))
            parts.append(f" NB adaptive{leaves}" * (node.kind == ADAPTIVE))
    return "".join(parts)


def bayes_leaves(
    nodes: Sequence[HoeffdingNode], header: Header
) -> Iterator[tuple[str, HoeffdingNode]]:
    """The leaves that have a naive Bayes, each with its name in the tree's text."""
    visited = (nodes[visit.place] for visit in _depth_first(nodes, header))
    for number, leaf in enumerate((node for node in visited if not node.children), 1):
        if leaf.kind != MAJORITY:
            yield f"NB{' adaptive' * (leaf.kind == ADAPTIVE)}{number}", leaf


def graph_text(nodes: Sequence[HoeffdingNode], header: Header) -> str:
    numbers = {visit.place: at for at, visit in enumerate(_depth_first(nodes, header), 1)}
    lines = ["digraph HoeffdingTree {"]
    for place, number in numbers.items():
        node = nodes[place]
        if not node.children:
            lines.append(
                f'N{number} [label="{escape(_leaf_text(node, header))}" shape=box style=filled]'
            )
            continue
        lines.append(f'N{number} [label="{escape(header.names[node.attribute])}"]')
        for child, test in zip(node.children, _tests(node, header), strict=True):
            lines.append(f'N{number}->N{numbers[child]}[label="{escape(test)}"]\n')
    return "\n".join([*lines, "}\n"])


def _depth_first(nodes: Sequence[HoeffdingNode], header: Header) -> Iterator[_Visit]:
    pending = [_Visit(0, 0, "")]
    while pending:
        yield (visit := pending.pop())
        if (node := nodes[visit.place]).children:
            branches = list(zip(node.children, _tests(node, header), strict=True))
            name = header.names[node.attribute]
            pending += [
                _Visit(at, visit.depth + 1, f"{name} {test}") for at, test in branches[::-1]
            ]


def _tests(node: HoeffdingNode, header: Header) -> list[str]:
    if node.labels:
        return [f"= {header.attributes[node.attribute].labels[label]}" for label in node.labels]
    cut = fixed(node.cut, 3)
    if node.cut and not float(cut):
        cut = nonzero_num(node.cut, 3)
    return [f"<= {cut}", f"> {cut}"]


def _leaf_text(leaf: HoeffdingNode, header: Header) -> str:
    if not leaf.tally:
        return f" ({fixed(0, 3)})"
    weight = max(leaf.tally)
    return f"{header.classes[leaf.classes[leaf.tally.index(weight)]]} ({fixed(weight, 3)})"
