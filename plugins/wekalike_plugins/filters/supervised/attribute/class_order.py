"""Reordering the labels of the class."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np

from wekalike.plugin import Dataset, Filter, Handles, Option, Random
from wekalike.plugin.java import weka_order
from wekalike_plugins.filters._relabelling import Relabelling, with_labels

_RISING, _FALLING = 0, 1


class ClassOrder(Filter):
    """Puts the labels of the class in the order of their frequency, or in a random one.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import ClassOrder
    >>> ClassOrder(order=1).fit(wekalike.load_dataset("contact-lenses"))[1].header.classes
    ('none', 'soft', 'hard')
    """

    handles = Filter.handles & ~Handles.NUMERIC_CLASS & ~Handles.DATE_CLASS
    supervised = True

    # Not `seed`, since schemes that hold this filter must not replace it.
    shuffle_seed: Annotated[int, Option("-R", "Seed of the random order, and for ties.")] = 1
    order: Annotated[
        Literal[0, 1, 2], Option("-C", "0 puts the rarest first, 1 the commonest; 2 is random.")
    ] = 0

    def train(self, data: Dataset) -> Relabelling:
        header, known = data.header, data.labelled()
        order = Random(self.shuffle_seed).permutation(len(header.classes))
        if self.order in (_RISING, _FALLING):
            weights = np.bincount(known.y, known.weights, len(order))
            order = order[weka_order(weights[order])][:: -1 if self.order == _FALLING else 1]
        target = replace(header.class_attribute, weight=1.0)
        change = with_labels(target, (header.classes[label] for label in order))
        return Relabelling.of(header, {header.class_position: change})
