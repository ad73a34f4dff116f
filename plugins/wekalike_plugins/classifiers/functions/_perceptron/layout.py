"""Where each weight lies among the vectors of the training kernel, which network.h describes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from wekalike.plugin import Floats
from wekalike_plugins.classifiers.functions._perceptron.model import PerceptronLayer
from wekalike_plugins.common.aligned import aligned_zeros

_WEIGHT = 0  # Of a link's two vectors; the other holds the last step.


class LaneLayer(NamedTuple):
    units: int
    links: Floats  # [block, bias or source, weight or step, lane]
    mirror: Floats  # [block of sources, unit, weight or step, lane]; empty where not needed.


@dataclass(frozen=True)
class Layout:
    sizes: tuple[int, ...]  # The number of inputs, then of units in each layer.
    lanes: int  # Of a block.
    units_in_lanes: bool
    parts: int = 1  # The vectors that those lanes make up.

    @property
    def capacity(self) -> int:
        """How many networks train together."""
        return 1 if self.units_in_lanes else self.lanes

    @property
    def link_count(self) -> int:
        return sum(blocks * links for blocks, links in self._shapes())

    @property
    def link_bytes(self) -> int:
        return 16 * self.lanes * self.link_count

    def blocks(self, units: int) -> int:
        return math.ceil(units / self.lanes) if self.units_in_lanes else units

    def allocate(self) -> tuple[Floats, list[LaneLayer]]:
        """All links, as an array with a column per network, and each layer's views of them."""
        links = aligned_zeros((self.link_count, 2, self.lanes))
        shapes = self._shapes()
        parts = np.split(links, np.cumsum([math.prod(shape) for shape in shapes[:-1]]))
        views = [
            part.reshape(*shape, 2, self.lanes) for part, shape in zip(parts, shapes, strict=True)
        ]
        layers = list(map(LaneLayer, self.sizes[1:], views[::2], views[1::2]))
        return links.reshape(-1, self.capacity), layers

    def write(
        self, places: Sequence[LaneLayer], network: int, layers: Sequence[PerceptronLayer]
    ) -> None:
        for place, layer in zip(places, layers, strict=True):
            by_unit = np.vstack([layer.biases, layer.weights]).T
            place.links[self._index(place.units, network)] = by_unit
            if place.mirror.size:
                place.mirror[self._index(len(layer.weights), network)] = layer.weights

    def read(self, places: Sequence[LaneLayer], network: int) -> tuple[PerceptronLayer, ...]:
        tables = (place.links[self._index(place.units, network)].T.copy() for place in places)
        return tuple(PerceptronLayer(weights=table[1:], biases=table[0]) for table in tables)

    def _index(self, units: int, network: int) -> tuple[Any, ...]:
        """Picks a network's weights out of links, as [unit, link]."""
        if not self.units_in_lanes:
            return slice(None), slice(None), _WEIGHT, network
        blocks, lanes = np.divmod(np.arange(units), self.lanes)
        return blocks, slice(None), _WEIGHT, lanes

    def _shapes(self) -> list[tuple[int, int]]:
        """Blocks and links per block, for each layer and then its mirror."""
        shapes = []
        for depth, (sources, units) in enumerate(pairwise(self.sizes)):
            has_mirror = self.units_in_lanes and depth > 0
            shapes.append((self.blocks(units), 1 + sources))
            shapes.append((self.blocks(sources) if has_mirror else 0, units))
        return shapes
