"""Preparing and checking the members of a meta-classifier."""

import functools
import operator
from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np

from wekalike.data import Dataset, Header
from wekalike.data.conform import Inputs
from wekalike.evaluation.sampling import Bootstrap, weights_differ
from wekalike.java.random import Random
from wekalike.learners.capabilities import (
    Handles,
)
from wekalike.learners.classifier import (
    Classifier,
    Fitted,
)
from wekalike.options.option import Option

Members = Annotated[tuple[Classifier, ...], Option("-B", "A member, with its options in quotes.")]


def shared_capabilities(members: Iterable[Classifier]) -> Handles:
    """What all the members handle. Rows without a class are dropped before they get any."""
    handles = (member.capabilities() for member in members)
    return functools.reduce(operator.and_, handles, ~Handles.UNLABELLED_ROWS)


def check_members(members: Sequence[Fitted], header: Header) -> None:
    """For a model's `validate`: there must be members, all trained under this header."""
    if not members or any(member.header.difference_from(header) for member in members):
        raise ValueError("the members do not fit the ensemble's header")


def reseeded(scheme: Classifier, random: Random) -> Classifier:
    """A seedable scheme gets the next draw as its seed; for any other nothing is drawn."""
    return scheme.with_seed(random.next_int()) if scheme.seedable else scheme


def ignores_weights(scheme: Classifier) -> bool:
    """Whether the scheme cannot use row weights."""
    return Handles.WEIGHTS not in scheme.capabilities()


def resampled_by_weight(data: Dataset, scheme: Classifier, random: Random) -> Dataset:
    """For a scheme that cannot use weights, a sample drawn by them."""
    if not ignores_weights(scheme):
        return data
    if weights_differ(data):
        return Bootstrap(data).copies(random)
    return data.with_weights(np.ones(len(data)))


def combined_inputs(header: Header, members: Iterable[Fitted]) -> Inputs:
    """For a model that reads no column but through its members."""
    unused = {header.names[column]: column for column in header.feature_indices}
    for member in members:
        inputs = member.inputs
        for column in inputs.used:
            unused.pop(inputs.header.names[column], None)
        if inputs.is_lenient or not unused:
            return Inputs(header)
    return Inputs(header, frozenset(unused.values()))


def fit_for_labels(scheme: Classifier, data: Dataset) -> Fitted:
    """`fit`, for a caller that uses only labels. A scheme may have a faster method of this name."""
    fitted: Fitted = getattr(scheme, "fit_for_labels", scheme.fit)(data)
    return fitted
