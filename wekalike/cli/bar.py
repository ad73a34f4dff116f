"""The progress bar of long runs, on stderr when that is a terminal."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TextIO

from wekalike.progress import Share

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.7  # Shorter runs never pay for importing rich.


class ProgressBar:
    def __init__(self) -> None:
        self.share = Share() if sys.stderr.isatty() else None
        self._started = time.monotonic()
        self._lock = threading.RLock()
        self._display: Progress | None = None
        self._closed = False

    @contextlib.contextmanager
    def shown(self) -> Iterator[None]:
        """The bar gives way as soon as the block writes to stdout."""
        if self.share is None:
            yield
            return
        stdout: Any = _Announcing(sys.stdout, self.close)
        try:
            with contextlib.redirect_stdout(stdout):
                yield
        finally:
            self.close()

    def draw(self) -> None:
        with self._lock:
            too_early = time.monotonic() - self._started < _QUIET_SECONDS
            if self._closed or too_early or self.share is None or self.share.done == 0:
                return
            self._display = self._display or _start_display()
            task = self._display.task_ids[0]
            self._display.update(task, completed=self.share.done, refresh=True)

    def close(self) -> None:
        with self._lock:
            if self._display and not self._closed:
                self._display.stop()
            self._closed = True


def _start_display() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    display = Progress(
        console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    )
    display.add_task("Training", total=1)
    display.start()
    return display


class _Announcing:
    """A stream that calls back before anything is written to it."""

    def __init__(self, stream: TextIO, before_writing: Callable[[], None]) -> None:
        self._stream = stream
        self._before_writing = before_writing

    def __getattr__(self, name: str) -> Any:
        if name in ("write", "writelines", "buffer"):
            self._before_writing()
        return getattr(self._stream, name)
