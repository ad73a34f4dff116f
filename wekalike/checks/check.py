"""What a conformance check is, and how it fails."""

from collections.abc import Callable
from typing import Any, NamedTuple

SAMPLE_TEXTS = (
    "The cats sat on 2 mats, and the cats slept.",
    "",
    " \t\r\n",
    "x",
    'Gr\u00fc\u00dfe, \u4e16\u754c \U0001f642 it\'s "quoted" \\ 100%',
)


class CheckFailedError(Exception):
    """Says what a scheme did wrong."""


class NotApplicableError(Exception):
    """Says why a check does not apply to a scheme."""


class Check(NamedTuple):
    """One named conformance check."""

    name: str
    run: Callable[[Any], None]
    """Takes one of the kind's subjects, and raises if the check fails."""
    hint: str
    """What the author should change then."""
    is_prerequisite: bool = False
    """Whether the later checks are pointless if this one fails."""


def expect(condition: object, otherwise: str) -> None:
    """Fail the running check with this finding, unless the condition holds."""
    if not condition:
        raise CheckFailedError(otherwise)
