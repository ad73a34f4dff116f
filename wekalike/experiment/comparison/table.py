"""A comparison in numbers: one metric, each scheme against a base, and the ranks."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekalike.arrays import Floats
from wekalike.errors import OptionError, did_you_mean
from wekalike.experiment.comparison.metrics import is_lower_better, metric_column, positive_title
from wekalike.experiment.comparison.plan import CellIndex, Plan
from wekalike.experiment.comparison.ranks import rank
from wekalike.experiment.comparison.run_results import RunResults
from wekalike.experiment.comparison.wilcoxon import WilcoxonTest, wilcoxon_tests
from wekalike.experiment.paired import mean_and_deviation, paired_test
from wekalike.experiment.results import all_columns
from wekalike.experiment.scores import CHOSEN_PREFIX, TRAINING_SIZE, Row
from wekalike.java.arithmetic import divide, total


@dataclass(frozen=True, eq=False)
class Entry:
    """One scheme on one data set. What could not be computed is NaN or None."""

    values: Floats
    """The metric of each fold, by run and fold."""
    mean: float = math.nan
    deviation: float = math.nan
    p_value: float = math.nan
    verdict: int | None = None
    """1 if significantly better than the base, -1 if worse, else 0."""
    rank: float = math.nan
    failure: str | None = None
    """Why there is no result."""
    is_pending: bool = False
    """True if that is only because some runs have not been run yet."""
    chosen: dict[str, Counter[float]] = field(default_factory=dict)
    """For each option that a tuner chose, how many folds chose each value."""
    summaries: Counter[str] = field(default_factory=Counter)
    """How many folds' models have each `Summary`."""


class DataSetScores(NamedTuple):
    """One data set, with an entry for each scheme."""

    name: str
    metric: str
    entries: list[Entry]
    positive: str | None = None
    """The label that the metric is of, if it is of one."""


class WinTieLoss(NamedTuple):
    """A scheme's significant results against the base."""

    wins: int
    ties: int
    losses: int


@dataclass(frozen=True, eq=False)
class Table:
    plan: Plan
    base: int
    alpha: float
    lines: list[DataSetScores]
    has_one_metric: bool
    """False if accuracy stands for some data sets, and an error for others."""

    @property
    def labels(self) -> list[str]:
        return [scheme.label for scheme in self.plan.schemes]

    @property
    def ranked_lines(self) -> list[DataSetScores]:
        """Those with a result of every scheme, leaving aside schemes that have none anywhere."""
        return [
            line for line in self.lines if any(not math.isnan(entry.rank) for entry in line.entries)
        ]

    @property
    def mean_ranks(self) -> list[float]:
        lines = self.ranked_lines
        return [
            divide(sum(line.entries[scheme].rank for line in lines), len(lines))
            for scheme in range(len(self.labels))
        ]

    def record(self, scheme: int) -> WinTieLoss:
        verdicts = [line.entries[scheme].verdict for line in self.lines]
        return WinTieLoss(*map(verdicts.count, (1, 0, -1)))

    @cached_property
    def tests_against_base(self) -> dict[int, WilcoxonTest]:
        others = [scheme for scheme in range(len(self.labels)) if scheme != self.base]
        tests = self.test_pairs([(self.base, scheme) for scheme in others])
        return {scheme: test for (_, scheme), test in tests.items()}

    def test_pairs(self, pairs: Sequence[tuple[int, int]]) -> dict[tuple[int, int], WilcoxonTest]:
        """Wilcoxon's tests, as one family. They need two data sets, scored on one scale."""
        if len(self.lines) < 2 or not self.has_one_metric:
            return {}
        sign = -1 if is_lower_better(self.lines[0].metric) else 1
        scores = [
            [sign * line.entries[scheme].mean for line in self.lines]
            for scheme in range(len(self.labels))
        ]
        tests = wilcoxon_tests([(scores[one], scores[other]) for one, other in pairs], self.alpha)
        return dict(zip(pairs, tests, strict=True))


def build_table(
    results: RunResults, metric: str | None, base: int | str | None, alpha: float
) -> Table:
    plan = results.plan
    base_place = find_base(plan, base)
    check_alpha(alpha)
    columns = all_columns([plan.common_columns(), *(rows[0] for rows in results.finished.values())])
    lines = [
        _line(results, place, metric_column(metric, data, columns), base_place, alpha)
        for place, data in enumerate(plan.data)
    ]
    has_one_metric = metric is not None or len({data.nominal for data in plan.data}) == 1
    return Table(plan, base_place, alpha, _with_ranks(lines), has_one_metric)


def find_base(plan: Plan, base: int | str | None) -> int:
    """The position of the scheme with this label, or with this number from 1; else the first."""
    if base is None:
        return 0
    labels = [scheme.label for scheme in plan.schemes]
    for names in (labels, [str(number) for number in range(1, len(labels) + 1)]):
        if str(base) in names:
            return names.index(str(base))
    raise OptionError(
        f"The base must be a scheme as it was named, or a number from 1 to {len(labels)}, "
        f"not {base!r}.{did_you_mean(str(base), labels)}"
    )


def check_alpha(alpha: float) -> None:
    if not 0 < alpha < 1:
        raise OptionError(f"The significance level must be between 0 and 1, not {alpha}.")


def _line(results: RunResults, data: int, metric: str, base: int, alpha: float) -> DataSetScores:
    def column(scheme: int, name: str) -> Floats:
        rows = results.cell_rows(CellIndex(data, scheme))
        return np.array([row.get(name) for row in rows], dtype=np.float64)

    overlap = _overlap(results.plan, data, column(base, TRAINING_SIZE))
    base_values = None if results.failure(CellIndex(data, base)) else column(base, metric).tolist()

    def entry(scheme: int) -> Entry:
        if failure := results.failure(CellIndex(data, scheme)):
            is_pending = not results.has_failed(CellIndex(data, scheme))
            return Entry(np.empty(0), failure=failure, is_pending=is_pending)
        values = column(scheme, metric)
        alone = Entry(values, *mean_and_deviation(values[~np.isnan(values)].tolist()))
        rows = results.cell_rows(CellIndex(data, scheme))
        summaries = Counter(str(row["Summary"]) for row in rows if row["Summary"])
        alone = replace(alone, chosen=_chosen(rows), summaries=summaries)
        if scheme == base or base_values is None:
            return alone
        test = paired_test(base_values, values.tolist(), overlap)
        if test.pairs < 2:  # One pair has no variance, and so proves nothing.
            return alone
        verdict = test.verdict(alpha) * (-1 if is_lower_better(metric) else 1)
        return replace(alone, p_value=test.p_value, verdict=verdict)

    entries = [entry(scheme) for scheme in range(len(results.plan.schemes))]
    planned = results.plan.data[data]
    positive = planned.positive if positive_title(metric) else None
    return DataSetScores(planned.name, metric, entries, positive)


def _chosen(rows: list[Row]) -> dict[str, Counter[float]]:
    def counts(column: str) -> Counter[float]:
        values = np.array([row.get(column) for row in rows], dtype=np.float64)
        return Counter(values[~np.isnan(values)].tolist())

    columns = (column for column in rows[0] if column.startswith(CHOSEN_PREFIX))
    return {column.removeprefix(CHOSEN_PREFIX): counts(column) for column in columns}


def _overlap(plan: Plan, data: int, training_rows: Floats) -> float:
    """Test rows over training rows. Weights play no part in how much the sets overlap."""
    rows = plan.data[data].rows
    if rows is None or plan.design.folding.time is not None:
        return plan.design.test_ratio
    return divide(total(rows - training_rows), total(training_rows))


def _with_ranks(lines: list[DataSetScores]) -> list[DataSetScores]:
    has_mean = ~np.isnan([[entry.mean for entry in line.entries] for line in lines])
    schemes = np.flatnonzero(has_mean.any(axis=0)).tolist()
    ranked = []
    for line, known in zip(lines, has_mean, strict=True):
        entries = list(line.entries)
        if known[schemes].all():
            sign = 1 if is_lower_better(line.metric) else -1
            costs = [sign * entries[scheme].mean for scheme in schemes]
            for scheme, place in zip(schemes, rank(costs), strict=True):
                entries[scheme] = replace(entries[scheme], rank=place)
        ranked.append(line._replace(entries=entries))
    return ranked
