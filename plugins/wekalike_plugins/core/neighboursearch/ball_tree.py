"""WEKA's name for a search by ball tree."""

from typing import Annotated

from wekalike.plugin import Option
from wekalike_plugins.core.euclidean_distance import EuclideanDistance
from wekalike_plugins.core.neighboursearch._euclidean_search import (
    SHAPE_ONLY,
    Distance,
    EuclideanSearch,
)


class BallTree(EuclideanSearch):
    """Finds the neighbours that LinearNNSearch does, as fast. It serves WEKA's scripts."""

    distance: Distance = EuclideanDistance()
    constructor: Annotated[str, Option("-C", SHAPE_ONLY)] = (
        "weka.core.neighboursearch.balltrees.TopDownConstructor "
        "-S weka.core.neighboursearch.balltrees.PointsClosestToFurthestChildren -N 40"
    )
