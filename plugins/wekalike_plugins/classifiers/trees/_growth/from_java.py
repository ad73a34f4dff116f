"""The nodes that REPTree and RandomTree have in common, as WEKA saved them."""

from wekalike.plugin import Floats, Header
from wekalike.plugin.from_java import JavaObject
from wekalike_plugins.common.tree import NodeKind
from wekalike_plugins.common.tree.from_java import SavedNode


def grown_node(saved: JavaObject, header: Header, weights: Floats | None) -> SavedNode:
    """A leaf without `weights` is empty."""
    if (position := saved["m_Attribute"]) < 0:
        return SavedNode(NodeKind.EMPTY if weights is None else NodeKind.LEAF, weights=weights)
    children, shares = saved["m_Successors"], saved["m_Prop"].tolist()
    if header.attributes[position].is_nominal:
        return SavedNode(NodeKind.EACH_LABEL, position, len(children), children, shares, weights)
    return SavedNode(NodeKind.BELOW, position, saved["m_SplitPoint"], children, shares, weights)


def spread(weight: float, squared_error: float) -> tuple[float, float]:
    """The weight of some rows, and their variance."""
    return weight, squared_error / weight if weight > 0 else 0.0


def grown_spread(saved: JavaObject) -> tuple[float, float]:
    """Of the rows that grew a node, for a numeric class."""
    sums = saved["m_Distribution"]
    return (0.0, 0.0) if sums is None else spread(sums[1], sums[0])
