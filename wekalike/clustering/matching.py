"""Giving clusters the classes that leave the fewest errors."""

import math

import numpy as np

from wekalike.arrays import Ints


def match_classes(table: Ints) -> Ints:
    """The class of each cluster, or -1, from the counts by class and cluster. None is used twice.

    Of equally good choices it takes the least for cluster 0, then for cluster 1, and so on.
    """
    class_count, cluster_count = table.shape
    # A class never gets past its first choices, of which it leaves the early clusters alone.
    favourites = np.argsort(table, axis=1, kind="stable")[:, -class_count:]
    clusters = np.unique(favourites[np.take_along_axis(table, favourites, axis=1) > 0]).tolist()
    # Python's integers hold the count and, in their lower digits, the rule for ties.
    base, digits = class_count + 1, len(clusters)
    unit = base**digits
    places = [base ** (digits - 1 - place) for place in range(digits)]
    costs = [
        [
            (label + 1) * place - count * unit if count else 0
            for count, place in zip(counts, places, strict=True)
        ]
        for label, counts in enumerate(table[:, clusters].tolist())
    ]
    if class_count <= digits:
        pairs = _cheapest_pairs(costs)
    else:
        turned = [list(column) for column in zip(*costs, strict=True)]
        pairs = [(label, place) for place, label in _cheapest_pairs(turned)]
    classes = np.full(cluster_count, -1, dtype=np.intp)
    for label, place in pairs:
        if costs[label][place]:
            classes[clusters[place]] = label
    return classes


def _cheapest_pairs(costs: list[list[int]]) -> list[tuple[int, int]]:
    """A column for each row, by the Hungarian method. There are no fewer columns than rows."""
    width = len(costs[0]) if costs else 0
    row_prices, column_prices = [0] * len(costs), [0] * (width + 1)
    owners = [-1] * (width + 1)  # The extra column is where each search starts.
    for row in range(len(costs)):
        owners[width], column = row, width
        slack: dict[int, float] = dict.fromkeys(range(width), math.inf)
        came_from, reached = {}, []
        while owners[column] >= 0:
            reached.append(column)
            owner = owners[column]
            for other, least in slack.items():
                cost = costs[owner][other] - row_prices[owner] - column_prices[other]
                if cost < least:
                    slack[other], came_from[other] = cost, column
            column = min(slack, key=slack.__getitem__)
            step = int(slack.pop(column))
            for each in reached:
                row_prices[owners[each]] += step
                column_prices[each] -= step
            slack = {other: least - step for other, least in slack.items()}
        while column != width:
            owners[column], column = owners[came_from[column]], came_from[column]
    return [(row, column) for column, row in enumerate(owners[:width]) if row >= 0]
