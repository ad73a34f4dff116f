"""WEKA's name for a search by k-d tree."""

from typing import Annotated

from wekalike.plugin import Option
from wekalike_plugins.core.euclidean_distance import EuclideanDistance
from wekalike_plugins.core.neighboursearch._euclidean_search import (
    SHAPE_ONLY,
    Distance,
    EuclideanSearch,
)


class KDTree(EuclideanSearch):
    """Finds the neighbours that LinearNNSearch does, as fast. It serves WEKA's scripts."""

    distance: Distance = EuclideanDistance()
    splitter: Annotated[str, Option("-S", SHAPE_ONLY)] = (
        "weka.core.neighboursearch.kdtrees.SlidingMidPointOfWidestSide"
    )
    least_width: Annotated[float, Option("-W", SHAPE_ONLY)] = 0.01
    leaf_size: Annotated[int, Option("-L", SHAPE_ONLY)] = 40
    relative_widths: Annotated[bool, Option("-N", SHAPE_ONLY)] = False
