"""One budget of threads for folds, members and everything nested within them."""

import os
import threading
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from wekalike.errors import OptionError
from wekalike.progress import Share, current_share, working_on

Item = TypeVar("Item")
Result = TypeVar("Result")


class _Budget:
    """Counts the threads at work beside the first."""

    def __init__(self) -> None:
        self.cap: int | None = None
        self.reset()

    def reset(self) -> None:
        self._lock = threading.Lock()
        self._borrowed = 0

    def try_borrow(self, threads: int) -> bool:
        with self._lock:
            available = self._borrowed < threads - 1
            self._borrowed += available
            return available

    def adjust(self, change: int) -> None:
        with self._lock:
            self._borrowed += change


_budget = _Budget()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_budget.reset)


def set_threads(count: int | None) -> None:
    """Cap the threads of all later work. None goes back to `WEKALIKE_THREADS`, or all cores."""
    if count is not None and count < 1:
        raise OptionError(f"The number of threads must be 1 or more, not {count}.")
    _budget.cap = count


def thread_count() -> int:
    """How many threads may work at once."""
    if _budget.cap is not None:
        return _budget.cap
    if setting := os.environ.get("WEKALIKE_THREADS"):
        if not setting.isdecimal() or int(setting) < 1:
            raise OptionError(f"WEKALIKE_THREADS must be 1 or more, not {setting!r}.")
        return int(setting)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def parallel_map(
    function: Callable[[Item], Result], items: Iterable[Item], *, progress: bool = False
) -> list[Result]:
    """Return `[function(item) for item in items]`, computed on the threads that are spare.

    The caller works too, so calls nest freely. If items fail, the error of the first is raised,
    as in a plain loop. With `progress`, the items stand for the rest of the caller's work.
    """
    return _Run(function, list(items), progress).results()


class _Run(Generic[Item, Result]):
    def __init__(
        self, function: Callable[[Item], Result], items: list[Item], progress: bool
    ) -> None:
        self._function = function
        self._items = items
        self._threads = thread_count()
        share = current_share() if progress else None
        self._shares: list[Share] | None = share.split(len(items)) if share else None
        self._lock = threading.Lock()
        self._next = 0
        self._results: dict[int, Result] = {}
        self._errors: dict[int, BaseException] = {}
        self._helpers: list[threading.Thread] = []

    def results(self) -> list[Result]:
        try:
            self._work()
            if self._helpers:
                self._await_helpers()
        finally:
            self._next = len(self._items)  # After Ctrl-C, helpers start nothing new.
        if self._errors:
            raise self._errors[min(self._errors)]
        return [self._results[index] for index in range(len(self._items))]

    def _claim(self) -> int | None:
        with self._lock:
            if self._errors or self._next >= len(self._items):
                return None
            index = self._next
            self._next += 1
            # Asking at every item picks up the threads that other runs have given back.
            if self._next < len(self._items) and _budget.try_borrow(self._threads):
                self._recruit()
            return index

    def _recruit(self) -> None:
        helper = threading.Thread(target=self._help, daemon=True)
        try:
            helper.start()
        except RuntimeError:  # The system grants no more threads; those at work will finish.
            _budget.adjust(-1)
        else:
            self._helpers.append(helper)

    def _work(self) -> None:
        while (index := self._claim()) is not None:
            try:
                with working_on(self._shares[index] if self._shares else None):
                    self._results[index] = self._function(self._items[index])
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self._errors[index] = error

    def _help(self) -> None:
        try:
            self._work()
        finally:
            _budget.adjust(-1)

    def _await_helpers(self) -> None:
        # A waiting caller lends its core to whatever the helpers have nested.
        _budget.adjust(-1)
        try:
            for helper in self._helpers:
                helper.join()
        finally:
            _budget.adjust(+1)
