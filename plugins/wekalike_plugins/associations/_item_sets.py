"""Finding the frequent item sets, size by size, with one bit set of rows for each item."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Array, Dataset, Ints, parallel_map
from wekalike.plugin.options import LimitError

MOST_SETS = 3_000_000
_MOST_CANDIDATES = 20_000_000  # of one size
_WORDS_PER_BLOCK = 1 << 16  # so that a block's intersections stay in the cache
_CELLS_PER_BLOCK = 1 << 24


class Items(NamedTuple):
    names: Sequence[str]
    bits: Array  # for each item, 64 rows a word
    rows: int

    @classmethod
    def of(cls, data: Dataset, labels: Sequence[tuple[int, int]]) -> "Items":
        """An item for each pair of a column and the index of one of its labels."""
        attributes = data.header.attributes
        names = [f"{attributes[at].name}={attributes[at].labels[label]}" for at, label in labels]
        columns, indices = np.array(labels, dtype=np.intp).reshape(-1, 2).T
        packed = np.zeros((len(labels), -(-len(data) // 64) * 8), dtype=np.uint8)
        step = max(_CELLS_PER_BLOCK // max(len(labels), len(attributes)) // 8, 1) * 8
        for start in range(0, len(data), step):
            holds = data.take(slice(start, start + step)).values[:, columns] == indices
            block = np.packbits(holds, axis=0).T
            packed[:, start // 8 : start // 8 + block.shape[1]] = block
        return cls(names, packed.view(np.uint64), len(data))

    def chosen(self, items: Sequence[int]) -> "Items":
        return Items([self.names[item] for item in items], self.bits[list(items)], self.rows)

    def among(self, rows: Array) -> "Items":
        """With only the rows of this bit set counted."""
        return self._replace(bits=self.bits & rows)

    def counts(self, sets: Ints) -> Ints:
        """For each row of item numbers, how many data rows hold them all."""
        step = max(_WORDS_PER_BLOCK // self.bits.shape[1], 1)

        def count(start: int) -> Ints:
            block = sets[start : start + step]
            # Neighbours mostly differ in their last item alone, so the rest is intersected once.
            is_new = np.r_[True, (block[1:, :-1] != block[:-1, :-1]).any(axis=1)]
            common = np.bitwise_and.reduce(self.bits[block[is_new, :-1]], axis=1)
            return bit_counts(common[np.cumsum(is_new) - 1] & self.bits[block[:, -1]])

        return np.concatenate(
            [np.empty(0, np.intp), *parallel_map(count, range(0, len(sets), step))]
        )


def bit_counts(bits: Array) -> Ints:
    return np.asarray(np.bitwise_count(bits).sum(axis=-1, dtype=np.uint32), dtype=np.intp)


class ItemSets(NamedTuple):
    """The frequent sets of one size, in the order of their items."""

    items: Ints  # a row for each set, rising
    counts: Ints
    subsets: Ints  # for each set and item, where the set without it stands among the next smaller


def frequent_sets(items: Items, least_count: int, most_items: int | None = None) -> list[ItemSets]:
    """The sets that at least `least_count` rows hold, for each size from 1 that has any."""
    singles = np.arange(len(items.names))[:, None]
    candidates: Iterator[tuple[Ints, Ints]] = iter([(singles, np.zeros_like(singles))])
    levels: list[ItemSets] = []
    total = 0
    while len(levels) != most_items:
        found = []
        for sets, subsets in candidates:
            counts = items.counts(sets)
            frequent = counts >= max(least_count, 1)
            found.append((sets[frequent], counts[frequent], subsets[frequent]))
            total += int(frequent.sum())
            if total > MOST_SETS:
                raise too_many(f"over {MOST_SETS:,} item sets", least_count)
        if not any(len(counts) for _, counts, _ in found):
            break
        levels.append(ItemSets(*map(np.concatenate, zip(*found, strict=True))))
        candidates = _candidates(levels[-1], len(items.names), least_count)
    return levels


def too_many(what: str, least_count: int) -> LimitError:
    return LimitError(
        f"At a support of {least_count} rows there are {what}. Raise the least support (-M), ask "
        "for fewer rules (-N), remove attributes that nearly all rows share, or bound the size of "
        "a set with FPGrowth's -I."
    )


def _candidates(level: ItemSets, item_count: int, least_count: int) -> Iterator[tuple[Ints, Ints]]:
    """Join the sets that differ in their last item, if every subset of the result is frequent."""
    prefixes, places = level.subsets[:, -1], np.arange(len(level.counts))
    partners = np.searchsorted(prefixes, prefixes, side="right") - places - 1
    ends = np.cumsum(partners)
    if ends[-1] > _MOST_CANDIDATES:
        raise too_many(f"over {_MOST_CANDIDATES:,} candidate sets of one size", least_count)
    keys = prefixes * item_count + level.items[:, -1]
    cuts = np.searchsorted(ends, np.arange(0, ends[-1], _WORDS_PER_BLOCK * 4)[1:])
    for block in np.split(places, cuts):
        first = np.repeat(block, partners[block])
        second = first + 1 + np.arange(len(first)) - np.searchsorted(first, first)
        last = level.items[second, -1]
        wanted = level.subsets[first, :-1] * item_count + last[:, None]
        others = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        possible = (keys[others] == wanted).all(axis=1)
        yield (
            np.column_stack([level.items[first], last])[possible],
            np.column_stack([others, second, first])[possible],
        )
