"""The kinds of node."""

import enum


class NodeKind(enum.IntEnum):
    """What a node does with a row. nodes.pxd has the same values, and model files hold them."""

    LEAF = 0
    AT_MOST = 4
    """Two branches: `<= threshold` and `> threshold`."""
    ONE_LABEL = 5
    """Two branches: the label whose index is the threshold, and all others."""
    BELOW = 6
    """Two branches: `< threshold` and `>= threshold`."""
    EACH_LABEL = 8
    """A branch per label; the threshold is their number."""
    EMPTY = 16
    """A leaf without rows. It answers with its parent's weights, and split rows pass it by."""
