"""How far a run has come. Each piece of work owns a share of the whole and reports on that."""

import contextlib
import threading
from collections.abc import Iterator
from contextvars import ContextVar

_lock = threading.Lock()


class Share:
    """A piece of work. `done` runs from 0 to 1, and counts for `weight` of the parent's."""

    def __init__(self, parent: "Share | None" = None, weight: float = 1.0) -> None:
        self.parent = parent
        self.weight = weight
        self.done = 0.0

    def reach(self, fraction: float) -> None:
        with _lock:
            gain = fraction - self.done
            share: Share | None = self
            while share is not None and gain > 0:
                share.done += gain
                gain *= share.weight
                share = share.parent

    def split(self, count: int) -> list["Share"]:
        """Divide what is left to do into equal shares."""
        return [Share(self, (1 - self.done) / count) for _ in range(count)]


_current: ContextVar[Share | None] = ContextVar("share", default=None)


def current_share() -> Share | None:
    """The share of the running work, or None if nobody is watching."""
    return _current.get()


@contextlib.contextmanager
def working_on(share: Share | None) -> Iterator[None]:
    """Credit the block's progress to `share`, which is complete when the block ends."""
    token = _current.set(share)
    try:
        yield
        report_progress(1.0)
    finally:
        _current.reset(token)


def report_progress(fraction: float) -> None:
    """Say that the running fit, or item of a `parallel_map`, is this far (0 to 1)."""
    share = _current.get()
    if share is not None:
        share.reach(fraction)
