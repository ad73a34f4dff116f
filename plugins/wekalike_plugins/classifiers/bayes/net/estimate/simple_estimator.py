"""Counting a node's table, from a prior."""

import math
from typing import Annotated

import numpy as np

from wekalike.plugin import Floats, Option, Scheme
from wekalike.plugin.options import FLOAT32, Codec
from wekalike_plugins.classifiers.bayes._network.counts import NodeRows, Parents

_WIDENED_FLOAT32 = Codec(
    "X", FLOAT32.parse, lambda value: float(np.float32(FLOAT32.convert(value))), FLOAT32.text
)


class SimpleEstimator(Scheme):
    """Estimates the tables of a BayesNet by counting, with a prior count in every cell."""

    prior_count: Annotated[
        float,
        Option(
            "-A",
            "The count that each cell starts with.",
            min=0,
            below=math.inf,
            codec=_WIDENED_FLOAT32,
        ),
    ] = 0.5

    def table(self, rows: NodeRows, node: int, parents: Parents) -> tuple[Floats, Floats]:
        """The cells, and each configuration's total."""
        configurations, labels = shape = rows.shape(node, parents)
        cells = np.full(shape, self.prior_count)
        totals = np.full(configurations, self.prior_count * labels)
        places = rows.cells(node, parents)
        np.add.at(cells.reshape(-1), places, rows.weights)
        np.add.at(totals, places // labels, rows.weights)
        return cells, totals
