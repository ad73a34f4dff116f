"""Rules whose consequence is a label of the class."""

import numpy as np

from wekalike.plugin import Ints
from wekalike.plugin.associations import Rules
from wekalike_plugins.associations._apriori_text import Cycle, ListedSets
from wekalike_plugins.associations._item_sets import Items, bit_counts, frequent_sets


def class_rules(items: Items, labels: Items, support: range, least: float, wanted: int) -> Cycle:
    """Each set that is frequent among the rows of a label gives one rule."""
    by_label = [frequent_sets(items.among(rows), support.start) for rows in labels.bits]
    listed, columns = [], [np.empty((0, 5), np.intp)]
    for size in range(max(map(len, by_label), default=0)):
        table = np.concatenate(
            [
                np.column_stack([np.full(len(sets.counts), label), sets.counts, sets.items])
                for label, levels in enumerate(by_label)
                for sets in levels[size : size + 1]
            ]
        )
        # WEKA orders the sets by their first item, then by the label, then by the other items.
        table = table[np.lexsort([*table[:, :2:-1].T, table[:, 0], table[:, 2]])]
        listed.append(ListedSets(table[:, 2:], items.counts(table[:, 2:]), table[:, :2]))
        places: Ints = np.arange(len(table))
        columns.append(
            np.column_stack([0 * places + size, places, listed[-1].counts, table[:, :2]])
        )
    sizes, places, premise_counts, classes, counts = np.concatenate(columns).T
    confidence = counts / premise_counts
    order = np.lexsort([-counts, -confidence])
    order = order[(confidence[order] >= least) & (counts[order] < support.stop)][:wanted]
    premises = (listed[sizes[rule]].items[places[rule]].tolist() for rule in order)
    rules = Rules(
        premises=tuple(tuple(items.names[item] for item in premise) for premise in premises),
        consequences=tuple((labels.names[label],) for label in classes[order].tolist()),
        premise_counts=premise_counts[order],
        consequence_counts=bit_counts(labels.bits)[classes[order]],
        counts=counts[order],
        rows=items.rows,
    )
    return Cycle(items.names, listed, rules)
