"""What the schemes over several different members have in common."""

import functools
import operator
from collections.abc import Iterable
from typing import Annotated

from wekalike.plugin import Classifier, Handles, Option

Members = Annotated[tuple[Classifier, ...], Option("-B", "A member, with its options in quotes.")]


def shared_capabilities(members: Iterable[Classifier]) -> Handles:
    """What all the members handle. Rows without a class are dropped before they get any."""
    handles = (member.capabilities() for member in members)
    return functools.reduce(operator.and_, handles, ~Handles.UNLABELLED_ROWS)
