"""The one representation, predictor and printer of decision trees.

**Representation.** A `Tree` is parallel arrays with an entry per node, 45 bytes in all. Node 0 is
the root, and the children of a node are neighbours that come after it. Class weights are sparse
and kept only where a prediction can read them: in leaves, and in the parents of empty leaves.
Whatever else a scheme prints, it keeps in arrays of its own, indexed by node.

**Building.** A kernel cimports `TreeBuilder` from `builder` and the kinds of node from `nodes`.
It splits, fills and prunes nodes in any order, without the GIL. `finish()` then drops what
pruning has cut off and returns the `Tree`, and `origins()` says which node each one was.
A builder can hold several trees, each from a root of its own, as for a forest.

**Predicting.** `Tree.distribution`, `Tree.labels`, `Tree.reached` and, for a forest,
`add_distributions` take dense or sparse data. A `PredictionRule` holds what schemes differ in.

**Printing.** `tree_text` and `graph_statements` take the words of a leaf and the decimals of a
threshold from the scheme, and add those that it needs to part the training rows as the tree does.
Nothing here recurses, so a tree may be of any depth.
"""

from wekalike_plugins.common.tree._predict import add_distributions
from wekalike_plugins.common.tree.kinds import NodeKind
from wekalike_plugins.common.tree.text import (
    Visit,
    depth_first,
    graph_statements,
    tree_text,
)
from wekalike_plugins.common.tree.tree import PredictionRule, Tree

__all__ = [
    "NodeKind",
    "PredictionRule",
    "Tree",
    "Visit",
    "add_distributions",
    "depth_first",
    "graph_statements",
    "tree_text",
]
