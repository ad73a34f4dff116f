"""Association rules among attributes of one or two labels, such as the contents of baskets."""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated

import numpy as np

from wekalike.plugin import Bools, CapabilityError, DataError, Dataset, Option, OptionError, warn
from wekalike.plugin.associations import METRICS, AssociationModel, Associator, Rules
from wekalike.plugin.java import utf16
from wekalike.plugin.options import did_you_mean
from wekalike_plugins.associations._item_sets import Items, ItemSets, bit_counts, frequent_sets
from wekalike_plugins.associations._rules import (
    MetricNumber,
    best,
    metric_texts,
    named,
    passing,
    rule_numbers,
)

_ALL_RULES = 2**62
_MOST_CYCLES = 100_000


class FPGrowth(Associator):
    """Finds the strongest rules among items that rows hold or lack, as in shopping baskets.

    It lowers the support step by step until it has enough rules. They are the rules of FP-growth,
    though they are found by intersecting bit sets and not in a prefix tree.

    Learnt figures
    --------------
    `fitted.rules` has the rules that are listed, with their counts and metrics.

    References
    ----------
    Jiawei Han, Jian Pei and Yiwen Yin (2000), Mining Frequent Patterns without Candidate
    Generation.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.associators import FPGrowth
    >>> rules = FPGrowth(rule_count=4).fit(wekalike.load_dataset("vote")).rules
    >>> len(rules), bool(rules.metric("confidence").min() >= 0.9)
    (4, True)
    """

    positive_label: Annotated[
        int, Option("-P", "Which of two labels means that a row holds the item.", min=1, max=2)
    ] = 2
    most_items: Annotated[int, Option("-I", "Most items in a rule; -1 sets no bound.")] = -1
    rule_count: Annotated[int, Option("-N", "How many rules to find.", min=1)] = 10
    metric: MetricNumber = 0
    least_metric: Annotated[float, Option("-C", "The least value of the metric.")] = 0.9
    step: Annotated[
        float, Option("-D", "The step by which the support falls; above 1, in rows.", above=0)
    ] = 0.05
    most_support: Annotated[
        float, Option("-U", "The greatest support; above 1, in rows.", above=0, below=math.inf)
    ] = 1.0
    least_support: Annotated[
        float, Option("-M", "The least support; above 1, in rows.", min=0, below=math.inf)
    ] = 0.1
    all_rules: Annotated[bool, Option("-S", "List all rules at the least support.")] = False
    rows_with: Annotated[
        str, Option("-transactions", "Use only rows that hold these items, separated by commas.")
    ] = ""
    rules_with: Annotated[
        str, Option("-rules", "Keep only rules that hold these items, separated by commas.")
    ] = ""
    any_item: Annotated[
        bool, Option("-use-or", "One item of -transactions or -rules is enough.")
    ] = False
    from_disk: Annotated[
        bool, Option("-disk", "Accepted for WEKA's scripts; the data is read into memory.")
    ] = False

    def train(self, data: Dataset) -> AssociationModel:
        items, columns = self._items(data)
        required = _listed(self.rules_with, columns)
        greatest = _row_bound(self.most_support, items.rows)

        def is_kept(level: ItemSets) -> Bools:
            held = np.isin(level.items, required).sum(axis=1)
            needed = min(len(required), 1) if self.any_item else len(required)
            return np.asarray((level.counts <= greatest) & (held >= needed))

        for threshold in self._thresholds(items.rows):
            levels = frequent_sets(
                items, threshold, self.most_items if self.most_items > 0 else None
            )
            blocks = passing(levels, is_kept, items.rows, METRICS[self.metric], self.least_metric)
            wanted = _ALL_RULES if self.all_rules else self.rule_count
            divisions, found = best(blocks, wanted, lambda each: each[:3])
            if found >= self.rule_count:
                break
        rules = named(divisions, levels, items)
        return AssociationModel(rules=rules, text=self._text(rules, found))

    def _items(self, data: Dataset) -> tuple[Items, list[str]]:
        """The items by falling count, in the rows that count, and their attributes' names."""
        labels = []
        for column, attribute in enumerate(data.header.attributes):
            if not 1 <= len(attribute.labels) <= 2:
                raise CapabilityError(
                    f"FPGrowth needs attributes of one or two labels, and {attribute.name!r} has "
                    f"{len(attribute.labels)}. Use Apriori, or convert it with NominalToBinary -N."
                )
            labels.append((column, min(self.positive_label, len(attribute.labels)) - 1))
        items, names = Items.of(data, labels), list(data.header.names)
        if listed := _listed(self.rows_with, names):
            rows = (np.bitwise_or if self.any_item else np.bitwise_and).reduce(items.bits[listed])
            items = items.among(rows)._replace(rows=int(bit_counts(rows)))
            if not items.rows:
                raise DataError(f"No row holds the items of -transactions: {self.rows_with}.")
        counts = bit_counts(items.bits).tolist()
        order = sorted(
            range(len(names)), key=lambda at: (counts[at], utf16(names[at])), reverse=True
        )
        return items.chosen(order), [names[at] for at in order]

    def _thresholds(self, rows: int) -> Iterator[int]:
        """The least count of each cycle. The support falls by repeated subtraction, as in WEKA."""
        floor, step = (
            each / rows if each > 1 else each for each in (self.least_support, self.step)
        )
        if (1 - floor) / step > _MOST_CYCLES:
            raise OptionError(f"FPGrowth -D {self.step:g} is too small. Take a larger step.")
        least, support, last = _row_bound(self.least_support, rows), 1.0, None
        while support > floor and not self.all_rules:
            if (threshold := max(math.ceil(support * rows), least)) != last:
                yield (last := threshold)
            support -= step
        if least != last:
            yield least

    def _text(self, rules: Rules, found: int) -> str:
        if not found:
            return "No rules found!"
        shown = min(found, self.rule_count)
        head = f"FPGrowth found {found} rules" + f" (displaying top {shown})" * (not self.all_rules)
        lists = {"Using only transactions": self.rows_with, "Showing only rules": self.rules_with}
        notes = "".join(f"\n{title} that contain: {text}" for title, text in lists.items() if text)
        metrics = [metric_texts(rules, name) for name in METRICS]
        metrics[self.metric] = [f"<{text}>" for text in metrics[self.metric]]
        sides = rules.premises, rules.premise_counts, rules.consequences, rules.counts
        lines = (
            f"{number}. [{', '.join(premise)}]: {a} ==> [{', '.join(consequence)}]: {c}   "
            f"{' '.join(texts)} \n"
            for number, premise, a, consequence, c, *texts in zip(
                rule_numbers(rules, shown), *sides, *metrics, strict=True
            )
        )
        return head + "\n" * bool(notes) + f"{notes}\n\n" + "".join(lines)


def _row_bound(support: float, rows: int) -> int:
    """From the decimal that was typed: in binary, 0.28 times 25 is just over 7."""
    return int(support) if support > 1 else math.ceil(Decimal(repr(support)) * rows)


def _listed(text: str, names: list[str]) -> list[int]:
    listed = dict.fromkeys(filter(None, map(str.strip, text.split(","))))
    for name in listed:
        if name not in names:
            warn(f"Ignoring the item {name!r}, which the data lacks.{did_you_mean(name, names)}")
    return [names.index(name) for name in listed if name in names]
