"""A comparison in numbers: one metric, each scheme against a base, and the ranks."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wekalike.arrays import Floats
from wekalike.errors import OptionError, did_you_mean
from wekalike.experiment.comparison.collected import Collected
from wekalike.experiment.comparison.metrics import is_lower_better, metric_column, usual_metric
from wekalike.experiment.comparison.plan import Place, Plan
from wekalike.experiment.comparison.ranks import rank
from wekalike.experiment.paired import paired_test, spread
from wekalike.experiment.results import all_columns
from wekalike.experiment.scores import TRAINING_SIZE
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


class Line(NamedTuple):
    """One data set, with an entry for each scheme."""

    name: str
    metric: str
    entries: list[Entry]


class Record(NamedTuple):
    """A scheme's significant results against the base."""

    wins: int
    ties: int
    losses: int


@dataclass(frozen=True, eq=False)
class Table:
    plan: Plan
    base: int
    alpha: float
    lines: list[Line]

    @property
    def labels(self) -> list[str]:
        return [scheme.label for scheme in self.plan.schemes]

    @property
    def metrics(self) -> list[str]:
        return list(dict.fromkeys(line.metric for line in self.lines))

    @property
    def ranked_lines(self) -> list[Line]:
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

    def record(self, scheme: int) -> Record:
        verdicts = [line.entries[scheme].verdict for line in self.lines]
        return Record(*map(verdicts.count, (1, 0, -1)))


def build_table(
    collected: Collected, metric: str | None, base: int | str | None, alpha: float
) -> Table:
    plan = collected.plan
    base_place = find_base(plan, base)
    check_alpha(alpha)
    if metric is not None:
        common = map(plan.columns, range(len(plan.data)))
        own = (rows[0] for rows in collected.finished.values())
        metric = metric_column(metric, all_columns([*common, *own]))
    lines = [
        _line(collected, place, metric or usual_metric(data.nominal), base_place, alpha)
        for place, data in enumerate(plan.data)
    ]
    return Table(plan, base_place, alpha, _with_ranks(lines))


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


def _line(collected: Collected, data: int, metric: str, base: int, alpha: float) -> Line:
    def column(scheme: int, name: str) -> Floats:
        rows = collected.cell_rows(Place(data, scheme))
        return np.array([row.get(name) for row in rows], dtype=np.float64)

    overlap = _overlap(collected.plan, data, column(base, TRAINING_SIZE))
    base_values = None if collected.failure(Place(data, base)) else column(base, metric).tolist()

    def entry(scheme: int) -> Entry:
        if failure := collected.failure(Place(data, scheme)):
            is_pending = not collected.has_failed(Place(data, scheme))
            return Entry(np.empty(0), failure=failure, is_pending=is_pending)
        values = column(scheme, metric)
        alone = Entry(values, *spread(values[~np.isnan(values)].tolist()))
        if scheme == base or base_values is None:
            return alone
        test = paired_test(base_values, values.tolist(), overlap)
        if test.pairs < 2:  # One pair has no variance, and so proves nothing.
            return alone
        verdict = test.verdict(alpha) * (-1 if is_lower_better(metric) else 1)
        return replace(alone, p_value=test.p_value, verdict=verdict)

    entries = [entry(scheme) for scheme in range(len(collected.plan.schemes))]
    return Line(collected.plan.data[data].name, metric, entries)


def _overlap(plan: Plan, data: int, training_rows: Floats) -> float:
    """Test rows over training rows. Weights play no part in how much the sets overlap."""
    rows = plan.data[data].rows
    if rows is None:
        return plan.design.test_ratio
    return divide(total(rows - training_rows), total(training_rows))


def _with_ranks(lines: list[Line]) -> list[Line]:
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
