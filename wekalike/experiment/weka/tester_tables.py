"""What the testers print, before any layout: one base's table, and the wins between all pairs."""

import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple

from wekalike.experiment.paired import MeanAndDeviation, mean_and_deviation, noise_level
from wekalike.experiment.weka.result_sets import ResultSets

_BLANK = MeanAndDeviation(math.nan, math.nan)


class Entry(NamedTuple):
    summary: MeanAndDeviation
    verdict: int | None
    """As `PairedTest.verdict`; None if the rows could not be paired."""


class TableRow(NamedTuple):
    data_set: int
    name: str
    pairs: int
    entries: list[Entry]
    noise: float
    """Up to where its figures are rounding error."""


@dataclass(frozen=True)
class Table:
    """Every result set against the base. Entries follow `shown`, which starts with the base."""

    set_names: list[str]
    shown: list[int]
    rows: list[TableRow]

    def tally(self, place: int) -> list[int]:
        """How often a column is higher, level and lower."""
        verdicts = [row.entries[place].verdict for row in self.rows]
        return [verdicts.count(verdict) for verdict in (1, 0, -1)]

    def average(self, place: int) -> float:
        means = (row.entries[place].summary.mean for row in self.rows)
        return mean_and_deviation(mean for mean in means if not math.isnan(mean)).mean


class Rank(NamedTuple):
    lead: int
    wins: int
    losses: int
    result_set: int


@dataclass(frozen=True)
class Wins:
    """`[row][column]` counts the data sets on which the column's mean is above the row's."""

    set_names: list[str]
    data_sets: int
    any_margin: list[list[int]]
    significant: list[list[int]]

    def ranking(self) -> list[Rank]:
        """The largest lead first; in a tie, the later result set."""
        ranks = []
        for number, beaten_by in enumerate(self.significant):
            wins, losses = sum(row[number] for row in self.significant), sum(beaten_by)
            ranks.append(Rank(wins - losses, wins, losses, number))
        return sorted(ranks, key=lambda rank: (rank.lead, rank.result_set), reverse=True)


def base_table(sets: ResultSets, base: int, level: float) -> Table:
    numbers = range(len(sets.set_names))
    shown = sorted(numbers, key=lambda number: number != base)
    rows = []
    for data_set, name in enumerate(sets.data_names):
        tests = [sets.test(data_set, base, other) for other in numbers]
        entries = [
            Entry(test.other, test.verdict(level)) if test and test.pairs else Entry(_BLANK, None)
            for test in tests
        ]
        pairs = next((test.pairs for test in reversed(tests) if test), 0)
        noise = noise_level(sets.compared_name, (entry.summary.mean for entry in entries))
        rows.append(TableRow(data_set, name, pairs, [entries[number] for number in shown], noise))
    rows.sort(key=lambda row: not sets.has_rows(row.data_set, base))
    return Table(sets.set_names, shown, rows)


def count_wins(sets: ResultSets, level: float) -> Wins:
    numbers, data_sets = range(len(sets.set_names)), len(sets.data_names)
    any_margin, significant = ([[0] * len(numbers) for _ in numbers] for _ in range(2))
    for first, second in itertools.combinations(numbers, 2):
        for data_set in range(data_sets):
            test = sets.test(data_set, first, second)
            if test and abs(test.gain) > 0:
                loser, winner = (first, second) if test.gain > 0 else (second, first)
                any_margin[loser][winner] += 1
                significant[loser][winner] += test.verdict(level) != 0
    return Wins(sets.set_names, data_sets, any_margin, significant)
