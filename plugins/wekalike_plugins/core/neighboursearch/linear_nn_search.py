"""Finding neighbours by looking at every training row."""

from typing import Annotated

from wekalike.plugin import Dataset, DistanceFunction, Header, Option, OptionError
from wekalike.plugin.kinds import NeighbourIndex, NeighbourSearch
from wekalike_plugins.common.neighbours.index import build_index
from wekalike_plugins.core.euclidean_distance import EuclideanDistance


class LinearNNSearch(NeighbourSearch):
    """Finds the neighbours that a comparison with every training row gives.

    The built-in distances scale numbers by the range of the training rows, widened to take in the
    row itself. On few columns, a k-d tree spares them most of the comparisons.
    """

    distance: Annotated[DistanceFunction, Option("-A", "The distance function.")] = (
        EuclideanDistance()
    )
    measure_performance: Annotated[bool, Option("-P", "Not built: count the search's steps.")] = (
        False
    )
    skip_identical: Annotated[
        bool, Option("-S", "Take no row at a distance of 0 for a neighbour.")
    ] = False

    def __post_init__(self) -> None:
        if self.measure_performance:
            raise OptionError("LinearNNSearch -P (performance statistics) is not built. Omit it.")

    def check_header(self, header: Header) -> None:
        self.distance.compared_columns(header)

    def index(self, training: Dataset) -> NeighbourIndex:
        return build_index(self.distance, training, skip_identical=self.skip_identical)
