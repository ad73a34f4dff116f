"""Association rules among the labels of nominal attributes."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

import numpy as np

from wekalike.plugin import Bools, Dataset, Ints, Option, OptionError, warn
from wekalike.plugin.associations import METRICS, AssociationModel, Associator
from wekalike.plugin.java import about_at_least, about_equal
from wekalike.plugin.options import single_index
from wekalike_plugins.associations._apriori_text import NOTHING_FOUND, Cycle, ListedSets, report
from wekalike_plugins.associations._class_rules import class_rules
from wekalike_plugins.associations._item_sets import Items, frequent_sets
from wekalike_plugins.associations._rules import Divisions, MetricNumber, best, named, passing

_METRIC_BOUNDS = (0.9, 1.1, 0.1, 1.1)
_ALL_RULES = 2**31 - 1


class Apriori(Associator):
    """Finds the strongest rules between sets of labels that many rows hold.

    It lowers the support step by step until it has enough rules.

    Learnt figures
    --------------
    `fitted.rules` has the rules that are listed, with their counts and metrics.

    References
    ----------
    Rakesh Agrawal and Ramakrishnan Srikant (1994), Fast Algorithms for Mining Association Rules.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.associators import Apriori
    >>> rules = Apriori().fit(wekalike.load_dataset("weather.nominal")).rules
    >>> rules.premises[0], rules.consequences[0], int(rules.counts[0])
    (('outlook=overcast',), ('play=yes',), 4)
    """

    list_sets: Annotated[bool, Option("-I", "List the frequent item sets too.")] = False
    drop_empty: Annotated[bool, Option("-R", "First drop attributes without any value.")] = False
    rule_count: Annotated[int, Option("-N", "How many rules to find.", min=1)] = 10
    metric: MetricNumber = 0
    least_metric: Annotated[
        float | None,
        Option("-C", "The least value of the metric. By -T, the default is 0.9, 1.1, 0.1 or 1.1."),
    ] = None
    step: Annotated[float, Option("-D", "The step by which the support falls.", min=1e-5)] = 0.05
    most_support: Annotated[float, Option("-U", "The greatest support.", above=0)] = 1.0
    least_support: Annotated[float, Option("-M", "The least support.", min=0, max=1)] = 0.1
    significance: Annotated[
        float, Option("-S", "Keep rules whose chi-squared p is at most this; -1 keeps all.", max=1)
    ] = -1.0
    class_rules: Annotated[bool, Option("-A", "Find only rules that predict the class.")] = False
    verbose: Annotated[bool, Option("-V", "Print the result of every cycle.")] = False
    skip_first_labels: Annotated[
        bool, Option("-Z", "An attribute's first label is no item, as if it were missing.")
    ] = False
    target: Annotated[
        str, Option("-c", "With -A, the class: a name, a position from 1, or -1 for the last.")
    ] = "-1"
    separators: Annotated[
        str, Option("-B", "Two characters, to part the fields and the items of a table of rules.")
    ] = ""

    def __post_init__(self) -> None:
        if self.class_rules and self.metric:
            raise OptionError("Apriori -A ranks class rules by confidence alone. Drop -T.")

    @property
    def metric_bound(self) -> float:
        return _METRIC_BOUNDS[self.metric] if self.least_metric is None else self.least_metric

    def options(self) -> list[str]:
        if self.least_metric is None:
            return self.replace(least_metric=self.metric_bound).options()
        return super().options()

    def train(self, data: Dataset) -> AssociationModel:
        if self.class_rules and (self.significance != -1 or self.skip_first_labels):
            warn("Apriori -S and -Z have no effect on class rules.")
        if len(self.separators) not in (0, 2):
            warn(f"Apriori -B needs two characters, so {self.separators!r} has no effect.")
        if self.drop_empty:
            data = data.select(np.flatnonzero(~np.isnan(data.values).all(axis=0)).tolist())
        mine, earlier = functools.lru_cache(1)(self._miner(data)), []
        for before, (support, shown) in enumerate(self._supports(len(data))):  # noqa: B007
            cycle = mine(self._threshold(support * len(data)))
            if self.verbose and len(cycle.sets) >= 2:
                earlier.append(report(self, cycle, support, before) + "\n")
            if len(cycle.rules) >= self.rule_count:
                break
        is_found = len(cycle.sets) >= (1 if self.class_rules else 2)
        text = report(self, cycle, shown, before + 1) if is_found else NOTHING_FOUND
        return AssociationModel(rules=cycle.rules, text="".join(earlier) + text)

    def _supports(self, rows: int) -> Iterator[tuple[float, float]]:
        """Each cycle's support, and the same as WEKA prints it: the next one plus the step."""
        floor = self.least_support if self.least_support * rows >= 1 else 1 / rows
        wants_all = self.class_rules and self.rule_count == _ALL_RULES
        support = floor if wants_all else max(1 - self.step, floor)
        while about_at_least(support, floor):
            lower = support - self.step
            lower = lower if lower > floor or support == floor else floor
            yield support, lower + self.step if about_equal(lower + self.step, support) else support
            if support == floor:
                return
            support = lower

    def _threshold(self, rows: float) -> int:
        if self.class_rules and not rows.is_integer():
            return math.floor(float(np.float32(rows + 0.5)) + 0.5)
        return int(rows + 0.5)

    def _miner(self, data: Dataset) -> Callable[[int], Cycle]:
        labels = [
            (column, label)
            for column, attribute in enumerate(data.header.attributes)
            for label in range(
                self.skip_first_labels and not self.class_rules, len(attribute.labels)
            )
        ]
        if not self.class_rules:
            return functools.partial(self._cycle, Items.of(data, labels))
        target = single_index("last" if self.target == "-1" else self.target, data.header.names)
        others = Items.of(data, [pair for pair in labels if pair[0] != target])
        classes = Items.of(data, [pair for pair in labels if pair[0] == target])
        greatest = self._greatest_count(len(data))
        return lambda threshold: class_rules(
            others, classes, range(threshold, greatest + 1), self.metric_bound, self.rule_count
        )

    def _greatest_count(self, rows: int) -> int:
        return int(min(self.most_support, 1) * rows + 0.5)

    def _cycle(self, items: Items, threshold: int) -> Cycle:
        levels, greatest = frequent_sets(items, threshold), self._greatest_count(items.rows)
        metric = METRICS[self.metric]
        blocks = passing(
            levels, lambda sets: sets.counts <= greatest, items.rows, metric, self.metric_bound
        )
        if self.significance != -1:
            blocks = (each.take(self._is_significant(each, items.rows)) for each in blocks)
        divisions, _ = best(blocks, self.rule_count, self._ties)
        sets = [ListedSets(level.items, level.counts) for level in levels]
        return Cycle(items.names, sets, named(divisions, levels, items))

    def _ties(self, rules: Divisions) -> Sequence[Ints]:
        by_set = -rules.counts, rules.sizes, rules.places
        if self.metric or self.significance != -1:
            return *by_set, rules.masks
        # By the consequence's size, and then by its first item, its second, and so on.
        in_premise = [rules.masks >> item & 1 for item in range(rules.sizes.max(initial=0))]
        return *by_set, -np.bitwise_count(rules.masks).astype(np.intp), *in_premise

    def _is_significant(self, rules: Divisions, rows: int) -> Bools:
        from scipy.special import chdtrc

        a, b, c = (each.astype(np.float64) for each in rules[3:6])
        margins = a * (rows - a) * b * (rows - b)
        statistic = rows * (c * rows - a * b) ** 2 / np.where(margins > 0, margins, np.inf)
        return np.asarray(chdtrc(1, statistic) <= self.significance)
