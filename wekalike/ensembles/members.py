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
    """For a model's `validate`: raise unless there are members, all with this header."""
    if not members or any(member.header.difference_from(header) for member in members):
        raise ValueError("the members do not fit the ensemble's header")


def reseeded(scheme: Classifier, random: Random) -> Classifier:
    """The scheme with the next random number as its seed. If it has no seed, nothing is drawn."""
    return scheme.with_seed(random.next_int()) if scheme.seedable else scheme


def ignores_weights(scheme: Classifier) -> bool:
    """Whether the scheme cannot use row weights."""
    return Handles.WEIGHTS not in scheme.capabilities()


def resampled_by_weight(data: Dataset, scheme: Classifier, random: Random) -> Dataset:
    """The data itself if the scheme can use weights, and else a sample drawn by the weights."""
    if not ignores_weights(scheme):
        return data
    if weights_differ(data):
        return Bootstrap(data).copies(random)
    return data.with_weights(np.ones(len(data)))


def combined_inputs(header: Header, members: Iterable[Fitted]) -> Inputs:
    """The columns that an ensemble needs in new rows: those that any of its members needs."""
    unused = {header.names[column]: column for column in header.feature_indices}
    for member in members:
        inputs = member.inputs
        for column in inputs.used:
            unused.pop(inputs.header.names[column], None)
        if inputs.is_lenient or not unused:
            return Inputs(header)
    return Inputs(header, frozenset(unused.values()))


def fit_for_labels(scheme: Classifier, data: Dataset) -> Fitted:
    """Fit a model whose probabilities are not needed, by the scheme's `fit_for_labels` if any."""
    fitted: Fitted = getattr(scheme, "fit_for_labels", scheme.fit)(data)
    return fitted
