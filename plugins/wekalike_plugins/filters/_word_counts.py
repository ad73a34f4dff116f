"""Counting the words of a data set's texts."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, Ints, SparseCells, Stemmer, Tokenizer
from wekalike.plugin.data import Table

_BLOCK_TOKENS = 2**18  # Counted at a time, to keep the temporary arrays small.


class WordCounts(NamedTuple):
    words: dict[str, int]  # the column of each, in rising order
    counts: SparseCells  # for all rows of the data's table; the last column is empty
    rows: Ints  # the data's rows in that table

    def in_rows(self, rows: Ints) -> SparseCells:
        return self.counts.take(self.rows[rows])

    def of(self, words: Iterable[str]) -> SparseCells:
        """A column of counts for each of these words."""
        columns = np.fromiter((self.words.get(word, len(self.words)) for word in words), np.intp)
        # Unlike `select`, one chain frees each copy as soon as the next is made.
        return self.counts.take(self.rows).transposed().take(columns).transposed()


class WordReader(NamedTuple):
    """How texts turn into words."""

    tokenizer: Tokenizer
    lower_case: bool
    stemmer: Stemmer

    def read(self, data: Dataset, columns: Ints) -> WordCounts:
        """Count over all the text columns together. Some words may occur in no row."""
        table, stored = data.table, tuple(data.columns[columns].tolist())
        # All folds share one table, whose texts are therefore read only once.
        words, counts = table.derived((self, stored), lambda: self._count_table(table, stored))
        return WordCounts(words, counts, data.rows)

    def _count_table(
        self, table: Table, columns: tuple[int, ...]
    ) -> tuple[dict[str, int], SparseCells]:
        numbers = _WordNumbers(self)
        texts = [(table.pools.get(column, ()), table.column(column).tolist()) for column in columns]
        blocks, tokens, row_ends = [], array("i"), [0]
        for row in range(table.cells.shape[0]):
            for pool, cells in texts:
                if cells[row] >= 0:  # It is not missing.
                    found = self.tokenizer.tokens(pool[int(cells[row])])
                    tokens.fromlist(list(map(numbers.__getitem__, found)))
            row_ends.append(len(tokens))
            if len(tokens) >= _BLOCK_TOKENS:
                blocks.append(_counted(tokens, row_ends, len(numbers.words)))
                tokens, row_ends = array("i"), [0]
        blocks.append(_counted(tokens, row_ends, len(numbers.words)))
        return numbers.words, SparseCells.stacked(blocks, len(numbers.words) + 1)


class _WordNumbers(dict[str, int]):
    """The number of each token's word. A token is stemmed only when it is first met."""

    def __init__(self, reader: WordReader) -> None:
        self._reader = reader
        self.words: dict[str, int] = {}

    def __missing__(self, token: str) -> int:
        word = self._reader.stemmer.stem(token.lower() if self._reader.lower_case else token)
        number = self[token] = self.words.setdefault(word, len(self.words))
        return number


def _counted(tokens: "array[int]", row_ends: list[int], width: int) -> SparseCells:
    row_keys = np.arange(len(row_ends)) * width
    keys = np.repeat(row_keys[:-1], np.diff(row_ends)) + np.frombuffer(tokens, dtype=np.intc)
    keys, counts = np.unique(keys, return_counts=True)
    columns = (keys % max(width, 1)).astype(np.int32)
    return SparseCells(np.searchsorted(keys, row_keys), columns, counts.astype(np.float64), width)
