"""Drawing a model's graph as SVG, if it is a tree, without Graphviz."""

import re
from dataclasses import dataclass, field
from html import escape

from wekalike.java.text import unescape
from wekalike.terminal import shortened

_MOST_NODES = 300
_LONGEST_LABEL = 32
_CHARACTER_WIDTH = 7.3
_PADDING = 8
_BOX_HEIGHT = 24
_LEVEL_HEIGHT = 76
_WIDEST_CENTRED = 1000
"""A wider tree has to be scrolled, so each node stands over its first child, the root far left."""

_STATEMENT = re.compile(
    r'^\s*(?P<name>\w+)(?:\s*->\s*(?P<child>\w+))?\s*\[label="(?P<label>(?:[^"\\]|\\.)*+)"',
    re.MULTILINE | re.DOTALL,
)


@dataclass(eq=False)
class _Node:
    label: str = ""
    branch: str = ""
    """The label of the edge that leads here."""
    children: list["_Node"] = field(default_factory=list)
    depth: int = 0
    span: float = 0
    """The width that the subtree takes."""
    left: float = 0
    centre: float = 0

    @property
    def top(self) -> float:
        return self.depth * _LEVEL_HEIGHT + 1


def tree_svg(dot: str) -> str | None:
    """None if the graph is no tree, or is too large to take in."""
    nodes = _read_tree(dot)
    if not nodes:
        return None
    _lay_out(nodes)
    width, height = nodes[0].span, max(node.top for node in nodes) + _BOX_HEIGHT + 1
    lines = (_line(node, child) for node in nodes for child in node.children)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        'style="max-width:none" font-family="monospace" font-size="12" text-anchor="middle" '
        f'fill="currentColor">{"".join(lines)}{"".join(map(_box, nodes))}</svg>'
    )


def _read_tree(dot: str) -> list[_Node]:
    """The nodes, each before its children; none unless they form one tree."""
    nodes: dict[str, _Node] = {}
    has_parent = set()
    for statement in _STATEMENT.finditer(dot):
        node = nodes.setdefault(statement["name"], _Node())
        label = unescape(statement["label"]).strip()
        if statement["child"] in has_parent or len(nodes) > _MOST_NODES:
            return []
        if statement["child"] is None:
            node.label = label
        else:
            child = nodes.setdefault(statement["child"], _Node())
            child.branch = label
            node.children.append(child)
            has_parent.add(statement["child"])
    ordered = [node for name, node in nodes.items() if name not in has_parent][:1]
    for node in ordered:
        ordered.extend(node.children)
    edges_were_read = dot.count("->") == 0 or has_parent
    return ordered if len(ordered) == len(nodes) and edges_were_read else []


def _lay_out(nodes: list[_Node]) -> None:
    for node in reversed(nodes):
        own = max(_width(node.label), _width(node.branch)) + _PADDING
        node.span = max(own, sum(child.span for child in node.children))
    is_centred = nodes[0].span <= _WIDEST_CENTRED
    for node in nodes:
        left = node.left + is_centred * (node.span - sum(child.span for child in node.children)) / 2
        for child in node.children:
            child.left, child.depth = left, node.depth + 1
            left += child.span
    for node in reversed(nodes):
        node.centre = node.left + node.span / 2
        if node.children:
            # Over its children, as far as its own labels stay within its span.
            first, last = node.children[0].centre, node.children[-1].centre
            wanted = (first + last) / 2 if is_centred else first
            slack = (node.span - max(_width(node.label), _width(node.branch))) / 2
            node.centre = min(max(wanted, node.centre - slack), node.centre + slack)


def _line(parent: _Node, child: _Node) -> str:
    """Down from the parent, across, and down to the label that stands over the child."""
    start = parent.top + _BOX_HEIGHT
    route = (
        f"M{parent.centre:.0f} {start}v14H{child.centre:.0f}v14M{child.centre:.0f} {child.top}v-6"
    )
    line = f'<path d="{route}" fill="none" stroke="gray"/>'
    return line + _text(child.branch, child.centre, child.top - 11)


def _box(node: _Node) -> str:
    width = _width(node.label)
    corner, colour = (_BOX_HEIGHT / 2, "gray") if node.children else (3, "steelblue")
    return (
        f'<rect x="{node.centre - width / 2:.0f}" y="{node.top}" width="{width:.0f}" '
        f'height="{_BOX_HEIGHT}" rx="{corner}" fill="{colour}" fill-opacity="0.2" '
        f'stroke="{colour}"/>{_text(node.label, node.centre, node.top + 16)}'
    )


def _text(label: str, centre: float, baseline: float) -> str:
    shown = shortened(label, _LONGEST_LABEL)
    tooltip = "" if shown == label else f"<title>{escape(label)}</title>"
    return f'<text x="{centre:.0f}" y="{baseline}">{tooltip}{escape(shown)}</text>'


def _width(label: str) -> float:
    return len(shortened(label, _LONGEST_LABEL)) * _CHARACTER_WIDTH + 2 * _PADDING
