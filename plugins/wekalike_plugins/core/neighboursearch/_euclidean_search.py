"""The base of the searches that WEKA has for the Euclidean distance alone."""

from typing import Annotated

from wekalike.plugin import Dataset, DistanceFunction, Header, Option, OptionError
from wekalike.plugin.kinds import NeighbourIndex, NeighbourSearch
from wekalike_plugins.common.neighbours.index import build_index
from wekalike_plugins.core.euclidean_distance import EuclideanDistance

Distance = Annotated[DistanceFunction, Option("-A", "The distance, which must be Euclidean.")]

SHAPE_ONLY = "Accepted for WEKA's scripts; the shape of a tree changes no neighbour."


class EuclideanSearch(NeighbourSearch):
    """An exact search. It has LinearNNSearch's index, which holds a tree wherever that pays."""

    distance: Distance = EuclideanDistance()

    def __post_init__(self) -> None:
        if not isinstance(self.distance, EuclideanDistance):
            raise OptionError(
                f"{type(self).__name__} takes only EuclideanDistance. LinearNNSearch takes any."
            )

    def check_header(self, header: Header) -> None:
        self.distance.compared_columns(header)

    def index(self, training: Dataset) -> NeighbourIndex:
        return build_index(self.distance, training)
