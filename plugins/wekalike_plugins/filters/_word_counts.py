"""Counting the words of a data set's texts."""

import itertools
from array import array
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Dataset, Ints, SparseCells, Table
from wekalike_plugins.core._text import Stemmer, Tokenizer


class WordCounts(NamedTuple):
    words: list[str]
    counts: SparseCells  # a row for each row of the data, and a column for each word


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
        return WordCounts(words, counts.take(data.rows))

    def _count_table(self, table: Table, columns: tuple[int, ...]) -> WordCounts:
        token_numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        tokens, row_ends = array("i"), [0]
        texts = [(table.pools.get(column, ()), table.column(column).tolist()) for column in columns]
        rows = table.cells.shape[0]
        for row in range(rows):
            for pool, cells in texts:
                if cells[row] >= 0:  # It is not missing.
                    found = self.tokenizer.tokens(pool[int(cells[row])])
                    tokens.fromlist(list(map(token_numbers.__getitem__, found)))
            row_ends.append(len(tokens))
        word_numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        forms = map(str.lower, token_numbers) if self.lower_case else token_numbers
        word_of = np.array([word_numbers[self.stemmer.stem(form)] for form in forms], np.int64)
        width = len(word_numbers)
        keys = np.repeat(np.arange(rows) * width, np.diff(row_ends))
        keys += word_of[np.frombuffer(tokens, dtype=np.intc)]
        cells, counts = np.unique(keys, return_counts=True)
        entry_rows, entry_words = np.divmod(cells, max(width, 1))
        matrix = SparseCells.from_entries(
            entry_rows, entry_words, counts.astype(np.float64), (rows, width)
        )
        return WordCounts(list(word_numbers), matrix)
