"""Counting the words of a data set's texts."""

from array import array
from collections.abc import Container, Iterable
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Array, Dataset, Ints, SparseCells, Stemmer, Tokenizer
from wekalike.plugin.data import Table

_BLOCK_TOKENS = 2**18  # Counted at a time, to keep the temporary arrays small.


class WordCounts(NamedTuple):
    """Tokens are counted before they are stemmed, so that stop words can still be left out."""

    tokens: dict[str, int]  # the column of each, in rising order
    words: dict[str, int]  # the same for their stems
    stems: Ints | None  # each token's word; None if the words are the tokens
    counts: SparseCells  # of tokens, for all rows of the data's table; the last column is empty
    rows: Ints  # the data's rows in that table
    stop_tokens: tuple[str, ...] = ()

    def in_rows(self, rows: Ints | slice) -> SparseCells:
        """The counts of the words. The last column is empty."""
        cells = self.counts.take(self.rows[rows])
        if stopped := [self.tokens[token] for token in self.stop_tokens if token in self.tokens]:
            cells = cells.keeping(~np.isin(cells.columns, stopped, kind="table"))
        if self.stems is None:
            return cells
        width = len(self.words) + 1
        keys, places = np.unique(
            cells.entry_rows() * width + self.stems[cells.columns], return_inverse=True
        )
        return _from_keys(keys, np.bincount(places, cells.values), cells.shape[0], width)

    def of(self, words: Iterable[str]) -> SparseCells:
        """A column of counts for each of these words."""
        columns = np.fromiter((self.words.get(word, len(self.words)) for word in words), np.intp)
        # Unlike `select`, one chain frees each copy as soon as the next is made.
        return self.in_rows(slice(None)).transposed().take(columns).transposed()

    def stop_tokens_of(self, words: Container[str]) -> tuple[str, ...]:
        """The stop tokens in the data's rows that would be taken for one of these words."""
        if self.stems is None:
            return ()
        stems, present = list(self.words), np.zeros(self.counts.width, dtype=bool)
        present[self.counts.take(self.rows).columns] = True
        numbers = {token: self.tokens[token] for token in sorted(self.stop_tokens)}
        return tuple(
            token for token, at in numbers.items() if present[at] and stems[self.stems[at]] in words
        )


class WordReader(NamedTuple):
    """How texts turn into words."""

    tokenizer: Tokenizer
    lower_case: bool
    stemmer: Stemmer

    def read(self, data: Dataset, columns: Ints) -> WordCounts:
        """Count over all the text columns together. Some words may occur in no row."""
        table, stored = data.table, tuple(data.columns[columns].tolist())
        # All folds share one table, whose texts are therefore read only once.
        counted = table.derived((self, stored), lambda: self._count_table(table, stored))
        return counted._replace(rows=data.rows)

    def _count_table(self, table: Table, columns: tuple[int, ...]) -> WordCounts:
        numbers = _TokenNumbers(self.lower_case)
        texts = [(table.pools.get(column, ()), table.column(column).tolist()) for column in columns]
        blocks, tokens, row_ends = [], array("i"), [0]
        for row in range(table.cells.shape[0]):
            for pool, cells in texts:
                if cells[row] >= 0:  # It is not missing.
                    found = self.tokenizer.tokens(pool[int(cells[row])])
                    tokens.fromlist(list(map(numbers.__getitem__, found)))
            row_ends.append(len(tokens))
            if len(tokens) >= _BLOCK_TOKENS:
                blocks.append(_counted(tokens, row_ends, len(numbers.distinct)))
                tokens, row_ends = array("i"), [0]
        blocks.append(_counted(tokens, row_ends, len(numbers.distinct)))
        counts = SparseCells.stacked(blocks, len(numbers.distinct) + 1)
        return WordCounts(numbers.distinct, *self._stemmed(numbers.distinct), counts, np.arange(0))

    def _stemmed(self, tokens: dict[str, int]) -> tuple[dict[str, int], Ints | None]:
        words: dict[str, int] = {}
        stems = [words.setdefault(self.stemmer.stem(token), len(words)) for token in tokens]
        return (tokens, None) if words == tokens else (words, np.array(stems, dtype=np.intp))


class _TokenNumbers(dict[str, int]):
    """The number of each token. Its letter case is changed only when it is first met."""

    def __init__(self, lower_case: bool) -> None:
        self._lower_case = lower_case
        self.distinct: dict[str, int] = {}

    def __missing__(self, token: str) -> int:
        word = token.lower() if self._lower_case else token
        number = self[token] = self.distinct.setdefault(word, len(self.distinct))
        return number


def _counted(tokens: "array[int]", row_ends: list[int], width: int) -> SparseCells:
    count = len(row_ends) - 1
    keys = np.repeat(np.arange(count) * width, np.diff(row_ends)) + np.frombuffer(tokens, np.intc)
    return _from_keys(*np.unique(keys, return_counts=True), count, width)


def _from_keys(keys: Ints, counts: Array, rows: int, width: int) -> SparseCells:
    """A key is row * width + column, and the keys rise."""
    starts = np.searchsorted(keys, np.arange(rows + 1) * width)
    columns = (keys % max(width, 1)).astype(np.int32)
    return SparseCells(starts, columns, counts.astype(np.float64), width)
