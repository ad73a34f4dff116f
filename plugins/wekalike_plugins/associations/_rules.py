"""Dividing frequent item sets into rules, and keeping the best."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

import numpy as np

from wekalike.plugin import Bools, Floats, Ints, Option, require_memory
from wekalike.plugin.associations import METRICS, Rules, rule_metric
from wekalike.plugin.java import num
from wekalike_plugins.associations._item_sets import Items, ItemSets, too_many

MetricNumber = Annotated[
    Literal[0, 1, 2, 3],
    Option("-T", "What ranks the rules: 0 confidence, 1 lift, 2 leverage or 3 conviction."),
]

_MOST_DIVISIONS = 400_000_000
_DIVISIONS_PER_BLOCK = 1 << 18
_BYTES_PER_RULE = 600
_SHORT_NAMES = dict(zip(METRICS, ("conf", "lift", "lev", "conv"), strict=True))


class Divisions(NamedTuple):
    """Rules as columns. Bit i of a mask says that the set's item i is in the premise."""

    sizes: Ints
    places: Ints  # of the set among those of its size
    masks: Ints
    premise_counts: Ints
    consequence_counts: Ints
    counts: Ints
    metrics: Floats

    def take(self, rows: Ints | Bools) -> "Divisions":
        return Divisions._make(column[rows] for column in self)


def passing(
    levels: Sequence[ItemSets],
    kept_sets: Callable[[ItemSets], Bools],
    rows: int,
    metric: str,
    least: float,
) -> Iterator[Divisions]:
    """Block by block, each division of the kept sets whose metric is at least `least`."""
    chosen = [np.flatnonzero(kept_sets(level)) for level in levels]
    if sum(len(places) << size for size, places in enumerate(chosen, 1)) > _MOST_DIVISIONS:
        raise too_many(f"over {_MOST_DIVISIONS:,} rules to try", int(levels[-1].counts.min()))
    for size, places in enumerate(chosen[1:], 2):
        step = max(_DIVISIONS_PER_BLOCK >> size, 1)
        for start in range(0, len(places), step):
            block = places[start : start + step]
            table = _subset_counts(levels[:size], block)
            premises, consequences, both = table[1:-1], table[-2:0:-1], table[-1]
            values = rule_metric(metric, premises, consequences, both, rows)
            masks, sets = at = np.nonzero(values >= least)
            counts = premises[at], consequences[at], both[sets]
            yield Divisions(np.full(len(sets), size), block[sets], masks + 1, *counts, values[at])


def best(
    blocks: Iterator[Divisions], wanted: int, ties: Callable[[Divisions], Sequence[Ints]]
) -> tuple[Divisions, int]:
    """The first rules by falling metric and then by rising `ties`, and the number of all rules."""

    def first(parts: list[Divisions]) -> Divisions:
        rules = Divisions._make(map(np.concatenate, zip(*parts, strict=True)))
        if len(rules.metrics) > wanted:
            rules = rules.take(rules.metrics >= np.partition(rules.metrics, -wanted)[-wanted])
        return rules.take(np.lexsort([*reversed(ties(rules)), -rules.metrics])[:wanted])

    kept, held, total = [Divisions._make([np.empty(0, np.intp)] * len(Divisions._fields))], 0, 0
    for block in blocks:
        kept.append(block)
        held, total = held + len(block.metrics), total + len(block.metrics)
        require_memory(min(total, wanted) * _BYTES_PER_RULE, "So many rules")
        if held > 2 * wanted + _DIVISIONS_PER_BLOCK:
            kept, held = [first(kept)], wanted
    return first(kept), total


def named(divisions: Divisions, levels: Sequence[ItemSets], items: Items) -> Rules:
    sides: tuple[list[tuple[str, ...]], ...] = [], []
    for size, place, mask in zip(*(column.tolist() for column in divisions[:3]), strict=True):
        members = list(enumerate(levels[size - 1].items[place].tolist()))
        for bit, side in enumerate(sides):
            side.append(tuple(items.names[item] for at, item in members if mask >> at & 1 == bit))
    return Rules(
        premises=tuple(sides[1]),
        consequences=tuple(sides[0]),
        premise_counts=divisions.premise_counts,
        consequence_counts=divisions.consequence_counts,
        counts=divisions.counts,
        rows=items.rows,
    )


def metric_texts(rules: Rules, name: str) -> list[str]:
    values = rules.metric(name).tolist()
    texts = {value: f"{_SHORT_NAMES[name]}:({num(value, 2)})" for value in set(values)}
    return [texts[value] for value in values]


def rule_numbers(rules: Rules, laid_out_for: int) -> list[str]:
    return [str(number).rjust(len(str(laid_out_for))) for number in range(1, len(rules) + 1)]


def _subset_counts(levels: Sequence[ItemSets], places: Ints) -> Ints:
    """For each mask and each of these sets of the last level, the count of that subset."""
    size = len(levels)
    masks = np.arange(1 << size)
    where, counts = np.zeros((2, len(masks), len(places)), dtype=np.intp)
    where[-1], counts[-1] = places, levels[-1].counts[places]
    for smaller in range(size - 1, 0, -1):
        own = masks[np.bitwise_count(masks) == smaller]
        # Each comes from the mask that also has its lowest absent item, behind all lower items.
        lowest_absent = ~own & (own + 1)
        position = np.bitwise_count(lowest_absent - 1)[:, None]
        where[own] = levels[smaller].subsets[where[own | lowest_absent], position]
        counts[own] = levels[smaller - 1].counts[where[own]]
    return np.asarray(counts)
