"""What the checks of one scheme found."""

import enum
from dataclasses import dataclass

from wekalike.scheme.base import Scheme


class Status(enum.Enum):
    PASSED = "ok"
    SKIPPED = "skipped"
    WAIVED = "waived"
    FAILED = "FAILED"


@dataclass(frozen=True)
class Outcome:
    check: str
    status: Status
    finding: str = ""
    """What went wrong, or why the check was not run."""
    hint: str = ""

    def __str__(self) -> str:
        line = f"{self.status.value:<8}{self.check}"
        if self.status is Status.FAILED:
            return f"{line}\n{'':8}  {self.finding}\n{'':8}  {self.hint}"
        return f"{line} ({self.finding})" if self.finding else line


@dataclass(frozen=True, repr=False)
class Report:
    """An outcome per check, the option string's first. It is true if none failed."""

    scheme: Scheme
    outcomes: tuple[Outcome, ...]

    @property
    def failures(self) -> tuple[Outcome, ...]:
        return self._with(Status.FAILED)

    @property
    def passed(self) -> bool:
        """Whether the scheme's behaviour was checked, and no check failed."""
        was_run = any(outcome.status is Status.PASSED for outcome in self.outcomes[1:])
        return was_run and not self.failures

    def __bool__(self) -> bool:
        return not self.failures

    def __repr__(self) -> str:
        return "\n".join(
            [*map(str, self.outcomes), f"{type(self.scheme).__name__} {self._verdict()}."]
        )

    def _verdict(self) -> str:
        if self.failures:
            return f"fails {len(self.failures)} of {len(self.outcomes)} checks"
        if not self.passed:
            return "was not checked beyond its option string"
        waived = ", ".join(outcome.check for outcome in self._with(Status.WAIVED))
        return f"passes the checks that it does not waive ({waived})" if waived else "passes"

    def _with(self, status: Status) -> tuple[Outcome, ...]:
        return tuple(outcome for outcome in self.outcomes if outcome.status is status)
