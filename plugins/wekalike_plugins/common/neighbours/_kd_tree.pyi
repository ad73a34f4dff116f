from wekalike.plugin import Floats, Ints

def kd_tree(cells: Floats, leaf_rows: int) -> tuple[Ints, Floats]:
    """An order of the rows that puts near ones into one leaf, and each node's bounding box.

    A node covers a range of leaves, and its left child the first half of them, rounded down. The
    nodes come in preorder. `boxes` is shaped (node, low or high, column), and is unbounded in a
    column where a row of the node has NaN.
    """
