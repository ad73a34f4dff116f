"""A random sample of a given size."""

from typing import Annotated

from wekalike.plugin import Dataset, Option, Random, Seed
from wekalike_plugins.filters._draws import draw_reservoir
from wekalike_plugins.filters._sampling import WITHOUT_WEIGHTS, RowSampler


class ReservoirSample(RowSampler):
    """Draws so many rows of the first batch, none of them twice. Weights play no part.

    References
    ----------
    Vitter (1985), Random Sampling with a Reservoir.
    """

    handles = WITHOUT_WEIGHTS

    seed: Seed = 1
    size: Annotated[int, Option("-Z", "The number of rows.", min=0)] = 100

    def sample(self, data: Dataset) -> Dataset:
        return data.take(draw_reservoir(len(data), self.size, Random(self.seed)))
