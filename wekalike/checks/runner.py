"""Running the checks of a scheme's kind, and saying what to change for each that fails."""

import inspect
import traceback
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from wekalike.checks.check import Check, CheckFailedError, NotApplicableError
from wekalike.checks.options import ROUND_TRIP
from wekalike.checks.report import Outcome, Report, Status
from wekalike.discovery.registry import find
from wekalike.errors import WekalikeError, WekalikeWarning
from wekalike.options.words import split_options
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import kind_of


def check_scheme(scheme: Scheme | type[Scheme] | str) -> Report:
    """Check a scheme, given as an object, a class or an option string, on data made for it.

    Two class attributes are honoured: `waived_checks` maps the names of checks that cannot apply
    to the reasons, and `checked_with` is the option string to use if no options are given.
    """
    if isinstance(scheme, str):
        words = split_options(scheme)
        scheme = find(words[0], Scheme) if len(words) == 1 else Scheme.from_spec(words)
    if isinstance(scheme, type):
        scheme = scheme.from_options(getattr(scheme, "checked_with", ""))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", WekalikeWarning)
        return Report(scheme, tuple(_outcomes(scheme)))


def _outcomes(scheme: Scheme) -> Iterator[Outcome]:
    yield _attempt(ROUND_TRIP, scheme, [scheme])
    kind, blocker = kind_of(type(scheme)), ""
    subjects = kind.subjects(scheme)
    for check in kind.checks():
        if blocker:
            yield Outcome(check.name, Status.SKIPPED, f"{blocker} must pass first")
            continue
        outcome = _attempt(check, scheme, subjects)
        if check.is_prerequisite and outcome.status is Status.FAILED:
            blocker = check.name
        yield outcome


def _attempt(check: Check, scheme: Scheme, subjects: Sequence[Any]) -> Outcome:
    waived: dict[str, str] = getattr(scheme, "waived_checks", {})
    if check.name in waived:
        return Outcome(check.name, Status.WAIVED, waived[check.name])
    if not subjects:
        finding = "`handles` declares no kind of class, such as NOMINAL_CLASS."
        return Outcome(check.name, Status.FAILED, finding, check.hint)
    reasons = []
    for subject in subjects:
        try:
            check.run(subject)
        except NotApplicableError as reason:
            reasons.append(str(reason))
        except Exception as error:
            context = "" if subject is scheme else f"With {subject}, "
            return Outcome(check.name, Status.FAILED, context + _finding(error, scheme), check.hint)
    if len(reasons) == len(subjects):
        return Outcome(check.name, Status.SKIPPED, reasons[0])
    return Outcome(check.name, Status.PASSED)


def _finding(error: Exception, scheme: Scheme) -> str:
    """The error, with the last line of the scheme's own file that it passed through."""
    message = " ".join(str(error).split()).rstrip(".")
    if not isinstance(error, CheckFailedError | WekalikeError):
        message = f"{type(error).__name__}: {message}".removesuffix(": ")
    source = getattr(inspect.getmodule(scheme), "__file__", None)
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename == source:
            return f"{message} ({Path(frame.filename).name}, line {frame.lineno})."
    return f"{message}."
