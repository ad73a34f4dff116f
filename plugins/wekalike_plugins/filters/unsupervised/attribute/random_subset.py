"""A random choice of attributes."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Filter, Option, Random, Seed
from wekalike.plugin.ensembles import data_seeded_random
from wekalike.plugin.java import round_half_up
from wekalike_plugins.common.options import treated
from wekalike_plugins.filters._cell_map import marked
from wekalike_plugins.filters._column_choice import ColumnChoice
from wekalike_plugins.filters._sampling import draw_sample

_FEW = 0.2  # Up to this share, the attributes are drawn one by one.


class RandomSubset(Filter):
    """Keeps the class, and a random choice of the other attributes in their order.

    The draw depends on the seed and on one row of the first batch.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import RandomSubset
    >>> len(RandomSubset(size=0.25).fit(wekalike.load_dataset("sonar"))[1].header.features)
    15
    """

    size: Annotated[
        float, Option("-N", "How many to keep or, below 1, their share.", min=0, max=2**31)
    ] = 0.5
    invert: Annotated[bool, Option("-V", "Keep those that were not drawn.")] = False
    seed: Seed = 1

    def train(self, data: Dataset) -> ColumnChoice:
        header, random = data.header, data_seeded_random(data, self.seed)
        features = np.array(header.feature_indices, dtype=np.intp)
        count = len(features)
        size = min(round_half_up(count * self.size) if self.size < 1 else int(self.size), count)
        if size <= int(_FEW * count):
            drawn = draw_sample(features, size, random, no_replacement=True, invert=False)
        else:
            drawn = features[list(_skipping_sample(count, size, random))]
        is_kept = marked(header, drawn.tolist()) != self.invert
        return ColumnChoice.of(np.flatnonzero(is_kept | ~treated(header, False)))


def _skipping_sample(count: int, size: int, random: Random) -> Iterator[int]:
    """Vitter's method A: rising places, by drawing how many to pass over before each."""
    place = 0
    for wanted in range(size, 0, -1):
        ahead, draw, skipped = count - place, random.next_double(), 0
        if wanted == 1:
            skipped = int(ahead * draw)
        else:
            chance = (ahead - wanted) / ahead
            while 1 - draw < chance:
                skipped += 1
                chance = chance * (ahead - skipped - wanted) / (ahead - skipped)
        yield place + skipped
        place += skipped + 1
