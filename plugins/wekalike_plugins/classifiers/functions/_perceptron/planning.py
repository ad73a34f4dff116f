"""Which networks share vectors, and how. The choice changes the time taken and never a bit."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from wekalike_plugins.classifiers.functions._perceptron.layout import Layout

# What a row costs, in the time that a link takes while all links fit the first-level cache.
_COST_PER_LAYER = 26  # Each layer waits for the sigmoids of the one below.
_COST_PER_BLOCK = 7
_COST_PER_LINK = ((40 * 2**10, 1), (2**20, 1.2), (math.inf, 3))  # By the bytes of all links.
_MOST_BYTES_FOR_TWO_PARTS = 20 * 2**10  # A larger network hardly waits, and needs the cache.


class NetworkShape(NamedTuple):
    """What planning needs to know of a network."""

    sizes: tuple[int, ...]
    numeric_class: bool
    epochs: int
    rows: int


class Group(NamedTuple):
    layout: Layout
    members: list[int]


def plan_groups(shapes: Mapping[int, NetworkShape], lanes: int, threads: int) -> list[Group]:
    """Share out the numbered networks so that the threads finish soonest."""
    alike = defaultdict(list)
    # A group takes as long as its slowest member, so similar ones go together, the longest first.
    for number, shape in sorted(shapes.items(), key=lambda item: item[1], reverse=True):
        alike[shape.sizes, shape.numeric_class].append(number)
    groups = []
    for (sizes, _), members in alike.items():
        own_threads = max(1, threads * len(members) // len(shapes))
        layout = choose_layout(sizes, len(members), lanes, own_threads)
        parts = np.array_split(members, math.ceil(len(members) / layout.capacity))
        groups += [Group(layout, part.tolist()) for part in parts]
    return groups


def choose_layout(sizes: tuple[int, ...], networks: int, lanes: int, threads: int) -> Layout:
    def duration(layout: Layout) -> float:
        return math.ceil(networks / (layout.capacity * threads)) * _cost_per_row(layout)

    layouts = [Layout(sizes, lanes, by_unit) for by_unit in (True, False)]
    doubled = Layout(sizes, 2 * lanes, units_in_lanes=False, parts=2)
    if doubled.link_bytes <= _MOST_BYTES_FOR_TWO_PARTS:
        layouts.append(doubled)
    return min(layouts, key=duration)


def _cost_per_row(layout: Layout) -> float:
    per_link = next(cost for limit, cost in _COST_PER_LINK if layout.link_bytes <= limit)
    blocks = sum(map(layout.blocks, layout.sizes[1:]))
    work = _COST_PER_BLOCK * blocks + per_link * layout.link_count
    return _COST_PER_LAYER * (len(layout.sizes) - 1) + layout.parts * work
