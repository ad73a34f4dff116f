"""Apriori's report."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wekalike.plugin import Ints
from wekalike.plugin.associations import METRICS, Rules
from wekalike.plugin.java import num
from wekalike_plugins.associations._rules import metric_texts, rule_numbers

if TYPE_CHECKING:
    from wekalike_plugins.associations.apriori import Apriori

NOTHING_FOUND = "\nNo large itemsets and rules found!\n"
_TABLE_HEAD = "Number,Premise,Premise Support,Consequence,Consequence Support,Confidence"


class ListedSets(NamedTuple):
    """The frequent sets of one size, as `-I` lists them."""

    items: Ints
    counts: Ints
    classes: Ints | None = None
    """For class rules, each set's label and its count with that label."""


class Cycle(NamedTuple):
    """What one support yields."""

    item_names: Sequence[str]
    sets: Sequence[ListedSets]
    rules: Rules


def report(scheme: "Apriori", cycle: Cycle, support: float, cycles: int) -> str:
    rows = int(support * cycle.rules.rows + 0.5)
    parts = [
        f"\nApriori\n=======\n\nMinimum support: {num(support, 2)} ({rows} instances)\n",
        f"Minimum metric <{METRICS[scheme.metric]}>: {num(scheme.metric_bound, 2)}\n",
        f"Significance level: {num(scheme.significance, 2)}\n" * (scheme.significance != -1),
        f"Number of cycles performed: {cycles}\n\nGenerated sets of large itemsets:\n",
    ]
    for size, sets in enumerate(cycle.sets, 1):
        parts.append(f"\nSize of set of large itemsets L({size}): {len(sets.counts)}\n")
        if scheme.list_sets:
            parts += [f"\nLarge Itemsets L({size}):\n", *_set_lines(sets, cycle.item_names)]
    lines = _table if len(scheme.separators) == 2 else _rule_lines
    return "".join([*parts, "\nBest rules found:\n\n", *lines(scheme, cycle.rules)])


def _set_lines(sets: ListedSets, names: Sequence[str]) -> Iterator[str]:
    for place, (items, count) in enumerate(zip(sets.items.tolist(), sets.counts, strict=True)):
        yield "".join(f"{names[item]} " for item in items) + f"{count}\n"
        if sets.classes is not None:
            yield "{}  {}\n".format(*sets.classes[place])


def _rule_lines(scheme: "Apriori", rules: Rules) -> Iterator[str]:
    metrics = [metric_texts(rules, name) for name in METRICS]
    excess = _excess_rows(rules)
    metrics[2] = [f"{text} [{rows}]" for text, rows in zip(metrics[2], excess, strict=True)]
    if scheme.class_rules:
        metrics = metrics[:1]
    else:
        opening = "< " if scheme.metric else "<"
        metrics[scheme.metric] = [f"{opening}{text}>" for text in metrics[scheme.metric]]
    for number, premise, a, consequence, c, *texts in zip(
        *_sides(scheme, rules, " "), *metrics, strict=True
    ):
        yield f"{number}. {premise} {a} ==> {consequence} {c}    {' '.join(texts)}\n"


def _table(scheme: "Apriori", rules: Rules) -> Iterator[str]:
    between_fields, between_items = scheme.separators[0], scheme.separators[1]
    metrics = [[num(value, 2) for value in rules.metric(name)] for name in METRICS]
    metrics.insert(3, list(map(str, _excess_rows(rules))))
    yield _TABLE_HEAD + ",Lift,Leverage,LeverageT,Conviction" * (not scheme.class_rules) + "\n"
    shown = metrics[:1] if scheme.class_rules else metrics
    for fields in zip(*_sides(scheme, rules, between_items), *shown, strict=True):
        yield between_fields.join(fields) + "\n"


def _sides(scheme: "Apriori", rules: Rules, separator: str) -> list[list[str]]:
    return [
        rule_numbers(rules, scheme.rule_count),
        list(map(separator.join, rules.premises)),
        list(map(str, rules.premise_counts)),
        list(map(separator.join, rules.consequences)),
        list(map(str, rules.counts)),
    ]


def _excess_rows(rules: Rules) -> list[int]:
    """How many more rows hold both sides than if they were independent."""
    return [int(leverage * rules.rows) for leverage in rules.metric("leverage")]
