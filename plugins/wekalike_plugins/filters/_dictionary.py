"""Choosing the words that become attributes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Array, Bools, Ints, SparseCells
from wekalike.plugin.java import utf16
from wekalike_plugins.filters._word_counts import WordCounts


class DictionaryRules(NamedTuple):
    words_to_keep: int
    min_count: int
    prune_interval: int  # in counted rows; 0 or less for never

    def choose(self, counted: WordCounts, groups: Sequence[Ints]) -> dict[str, int]:
        """The words that any group keeps, in column order, each with its rows in all groups."""
        words = list(counted.words)
        counted_rows = np.sort(np.concatenate([np.empty(0, dtype=np.intp), *groups]))
        chosen: list[int] = []
        rows_with = np.zeros(len(words) + 1, dtype=np.intp)
        for rows in groups:
            cells = counted.in_rows(rows)
            rows_with += np.bincount(cells.columns, minlength=cells.width)
            if self.prune_interval > 0 and self.min_count > 1:
                rounds = np.searchsorted(counted_rows, rows) // self.prune_interval
                cells = cells.keeping(self._survive_pruning(cells, rounds))
            totals = np.bincount(cells.columns, cells.values, cells.width)
            chosen += sorted(self._frequent(totals).tolist(), key=lambda word: utf16(words[word]))
        return {words[word]: int(rows_with[word]) for word in chosen}

    def _frequent(self, totals: Array) -> Ints:
        least = max(self.min_count, 1)
        if len(totals) >= self.words_to_keep:
            least = max(least, np.partition(totals, -self.words_to_keep)[-self.words_to_keep])
        return np.flatnonzero(totals >= least)

    def _survive_pruning(self, cells: SparseCells, row_rounds: Ints) -> Bools:
        """A word is forgotten after each round, until it reaches the least count within one."""
        rounds = row_rounds[cells.entry_rows()]
        pairs, entry_pairs = np.unique(rounds * cells.width + cells.columns, return_inverse=True)
        reached = pairs[np.bincount(entry_pairs, cells.values) >= self.min_count]
        first_rounds = np.full(cells.width, np.iinfo(np.intp).max)
        np.minimum.at(first_rounds, reached % cells.width, reached // cells.width)
        survives: Bools = rounds >= first_rounds[cells.columns]
        return survives
