"""Tree-augmented naive Bayes."""

import numpy as np

from wekalike_plugins.classifiers.bayes._network.search import NetworkSearch, Structure


class TAN(NetworkSearch):
    """Adds to naive Bayes the best tree of arcs among the attributes.

    Friedman, Geiger and Goldszmidt (1997), Bayesian Network Classifiers.
    """

    def improve(self, structure: Structure) -> None:
        nodes = structure.features
        gains = np.full((len(nodes), len(nodes)), -np.inf)
        for place, node in enumerate(nodes):
            others = nodes[:place] + nodes[place + 1 :]
            gains[place, np.arange(len(nodes)) != place] = structure.addition_gains(node, others)
        is_picked = np.zeros(len(nodes), dtype=bool)
        for step in range(len(nodes) - 1):
            open_gains = (
                np.where(is_picked[:, None] != is_picked, gains, -np.inf) if step else gains
            )
            pair = divmod(int(open_gains.argmax()), len(nodes))
            is_picked[list(pair)] = True
            parent, child = (nodes[place] for place in pair)
            if len(structure.parents[child]) > 1:
                parent, child = child, parent
            structure.add(child, parent)
