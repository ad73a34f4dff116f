"""The errors and warnings that a user is meant to read."""

import warnings
from collections.abc import Iterable


class WekalikeError(ValueError):
    """Bad input. The message is all that a user sees, so it names the cause and the cure."""


class OptionError(WekalikeError):
    """An unknown scheme or flag, or a value that an option cannot take."""

    word: str | None = None
    """The word of a command line that is at fault, if one is."""


class DataError(WekalikeError):
    """A data file or data set that is malformed, or does not fit its use."""


class CapabilityError(DataError):
    """Data of a kind that a scheme cannot handle."""


class ModelFileError(WekalikeError):
    """A model that cannot be saved or loaded."""


class LimitError(WekalikeError):
    """A request past one of the bounds in `wekalike.limits`."""


class WekalikeWarning(UserWarning):
    """Something that WEKA accepts in silence, and that the user probably did not mean."""


def warn(message: str) -> None:
    warnings.warn(message, WekalikeWarning, stacklevel=2)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a sentence, with a leading space, that offers the nearest known word; or ""."""
    import difflib

    by_lower_case = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.7)
    return f" Did you mean {by_lower_case[nearest[0]]}?" if nearest else ""
