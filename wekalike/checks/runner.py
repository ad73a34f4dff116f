"""Running every check on a scheme, and saying what to change for each that fails."""

import enum
import functools
import inspect
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from wekalike.checks import behaviour, samples, soundness
from wekalike.checks.options import check_round_trip
from wekalike.checks.subject import CheckFailedError, NotApplicableError, Subject
from wekalike.errors import CapabilityError, WekalikeError, WekalikeWarning
from wekalike.scheme.base import Scheme
from wekalike.scheme.classifier import Classifier
from wekalike.scheme.filter import Filter
from wekalike.scheme.registry import find
from wekalike.scheme.words import split_options


class Status(enum.Enum):
    PASSED = "ok"
    SKIPPED = "skipped"
    FAILED = "FAILED"


@dataclass(frozen=True)
class Outcome:
    check: str
    status: Status
    finding: str = ""
    """What went wrong, or why the check was skipped."""
    cure: str = ""

    def __str__(self) -> str:
        line = f"{self.status.value:<8}{self.check}"
        if self.status is Status.FAILED:
            return f"{line}\n{'':8}  {self.finding}\n{'':8}  {self.cure}"
        return f"{line} ({self.finding})" if self.finding else line


@dataclass(frozen=True, repr=False)
class Report:
    """An outcome per check. It is true if none failed."""

    scheme: Scheme
    outcomes: tuple[Outcome, ...]

    @property
    def failures(self) -> tuple[Outcome, ...]:
        return tuple(outcome for outcome in self.outcomes if outcome.status is Status.FAILED)

    @property
    def passed(self) -> bool:
        return not self.failures

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        failed = f"fails {len(self.failures)} of {len(self.outcomes)} checks"
        verdict = f"{type(self.scheme).__name__} {'passes' if self.passed else failed}."
        return "\n".join([*map(str, self.outcomes), verdict])


class _Check(NamedTuple):
    name: str
    run: Callable[[Subject], None]
    cure: str


_ROUND_TRIP = "option round trip"
_ROUND_TRIP_CURE = (
    "Make the option's codec print every digit that it reads, and hide an option with `shown` "
    "only while it has no effect."
)
_DECLARED_DATA = "declared data"
_UNTOUCHED_INPUT = "untouched input"
_CHECKS = (
    _Check(
        _DECLARED_DATA,
        behaviour.declared_data,
        "Cope with every kind of attribute and class in `handles`, or take the kind out. A "
        "classifier gives each row probabilities that add up to 1, or one number.",
    ),
    _Check(
        _UNTOUCHED_INPUT,
        behaviour.untouched_input,
        "Folds and threads share the data and the scheme. Work on a copy, such as `data.x.copy()`.",
    ),
    _Check(
        "determinism",
        behaviour.determinism,
        "Declare `seed: Seed = 1`, draw only from `Random(self.seed)`, and keep no state between "
        "calls.",
    ),
    _Check(
        "no peeking at the class",
        behaviour.no_peeking,
        "Read the attributes through `data.x` or `header.feature_indices`. The class can be any "
        "column, and `data.table` still holds it.",
    ),
    _Check(
        "missing values",
        behaviour.missing_values,
        "A missing cell is NaN. Allow for it, even in a whole column, or take MISSING_VALUES (for "
        "the class, UNLABELLED_ROWS) out of `handles`.",
    ),
    _Check(
        "weights",
        behaviour.weights,
        "Use `data.weights`, or take WEIGHTS out of `handles`. A filter passes them on.",
    ),
    _Check(
        "one row",
        behaviour.one_row,
        "Guard each division by a count or a spread. Set `min_rows`, or raise DataError, if the "
        "scheme needs more rows.",
    ),
    _Check(
        "one class",
        behaviour.one_class,
        "A fold or a bag can lack some labels. Size arrays by `header.classes`, not by the labels "
        "that occur, and guard each division by a class's count.",
    ),
    _Check(
        "views and sparse data",
        behaviour.storage,
        "Read cells through `data.x`, `data.column` or `data.sparse_cells`, and the class through "
        "`data.y`. `data.table` holds other rows too.",
    ),
    _Check(
        "a row alone",
        soundness.row_alone,
        "Learn ranges, means and counts in `train`, and keep them in the model. Take none from "
        "the rows that are being predicted.",
    ),
    _Check(
        "units",
        soundness.units,
        "Make each tolerance relative to a spread, and subtract the mean before adding up squares. "
        'If the method depends on scale by design, say so: `waived_checks = {"units": "reason"}`.',
    ),
    _Check(
        "probabilities",
        soundness.probabilities,
        "Divide scores that are not negative by their sum, and clip what rounding leaves outside.",
    ),
    _Check(
        "empty class",
        soundness.empty_class,
        "Give a label without training rows no chance, and let ties fall to a label that has rows.",
    ),
    _Check(
        "trained as the folds are",
        soundness.trained_alike,
        "Make `train_many` return exactly what `train` would for each job.",
    ),
    _Check(
        "save and load",
        behaviour.save_and_load,
        "Keep all that the model needs in its annotated fields, as arrays, numbers, strings, "
        "tuples and other models.",
    ),
    _Check(
        "pickle",
        behaviour.pickling,
        "Define the scheme and its model at the top level of their module, with no functions or "
        "open files in their fields.",
    ),
)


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
        return Report(scheme, tuple(_Run(scheme).outcomes()))


class _Run:
    def __init__(self, scheme: Scheme) -> None:
        self._scheme = scheme
        self._waived: dict[str, str] = getattr(scheme, "waived_checks", {})

    def outcomes(self) -> list[Outcome]:
        round_trip = functools.partial(check_round_trip, self._scheme, _learn_alike)
        outcomes = [self._attempt(_ROUND_TRIP, round_trip, _ROUND_TRIP_CURE)]
        if not isinstance(self._scheme, Classifier | Filter):
            return outcomes
        subjects = _subjects(self._scheme)
        blocker = ""
        for name, run, cure in _CHECKS:
            if blocker:
                outcomes.append(Outcome(name, Status.SKIPPED, f"{blocker} must pass first"))
                continue
            outcome = self._attempt(name, functools.partial(_run_on_each, run, subjects), cure)
            if name == _DECLARED_DATA and "read-only" in outcome.finding:
                outcome = Outcome(name, Status.SKIPPED, f"{_UNTOUCHED_INPUT} must pass first")
            elif name in (_DECLARED_DATA, _UNTOUCHED_INPUT) and outcome.status is Status.FAILED:
                blocker = name
            outcomes.append(outcome)
        return outcomes

    def _attempt(self, name: str, run: Callable[[], None], cure: str) -> Outcome:
        if name in self._waived:
            return Outcome(name, Status.SKIPPED, self._waived[name])
        try:
            run()
        except NotApplicableError as reason:
            return Outcome(name, Status.SKIPPED, str(reason))
        except Exception as error:
            return Outcome(name, Status.FAILED, self._finding(error), cure)
        return Outcome(name, Status.PASSED)

    def _finding(self, error: Exception) -> str:
        message = " ".join(str(error).split()).rstrip(".")
        if not isinstance(error, CheckFailedError | WekalikeError):
            message = f"{type(error).__name__}: {message}".removesuffix(": ")
        context = "".join(getattr(error, "__notes__", [])[-1:])
        return f"{context}{message}{self._place_of(error)}."

    def _place_of(self, error: Exception) -> str:
        """The last line of the scheme's own file that the error passed through."""
        source = getattr(inspect.getmodule(self._scheme), "__file__", None)
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename == source:
                return f" ({Path(frame.filename).name}, line {frame.lineno})"
        return ""


def _subjects(scheme: Classifier | Filter) -> list[Subject]:
    return [Subject(scheme, target) for target in samples.class_attributes(scheme.capabilities())]


def _run_on_each(run: Callable[[Subject], None], subjects: list[Subject]) -> None:
    if not subjects:
        raise CapabilityError("`handles` declares no kind of class, such as NOMINAL_CLASS")
    reasons = []
    for subject in subjects:
        try:
            run(subject)
        except NotApplicableError as reason:
            reasons.append(reason)
        except Exception as error:
            error.add_note(f"With a {subject.training.header.class_attribute.kind.value} class, ")
            raise
    if len(reasons) == len(subjects):
        raise reasons[0]


def _learn_alike(ours: Scheme, theirs: Scheme) -> bool:
    if not (isinstance(ours, Classifier | Filter) and isinstance(theirs, Classifier | Filter)):
        return True
    pairs = zip(_subjects(ours), _subjects(theirs), strict=True)
    return all(our.usual.result.is_close_to(their.usual.result) for our, their in pairs)
