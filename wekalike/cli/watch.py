"""A thread beside the work, which draws the progress bar and answers Ctrl-C.

Python runs signal handlers only between the main thread's bytecodes, so never inside a kernel.
The wake-up socket hears of a signal at once.
"""

import contextlib
import os
import select
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from typing import NoReturn

from wekalike.cli.bar import ProgressBar
from wekalike.files import discard_unfinished
from wekalike.progress import working_on

_TICK_SECONDS = 0.1
_GRACE_SECONDS = 0.3  # for the main thread to unwind by itself


class _Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.number = number


@contextlib.contextmanager
def watched() -> Iterator[None]:
    bar = ProgressBar()
    listener, alarm = socket.socketpair()
    alarm.setblocking(False)
    signal.set_wakeup_fd(alarm.detach())
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _stop)
    threading.Thread(target=_watch, args=(listener, bar), daemon=True).start()
    try:
        with bar.shown(), working_on(bar.share):
            yield
    except _Stopped as stopped:
        _die(stopped.number, bar)


def _stop(number: int, _frame: object) -> NoReturn:
    raise _Stopped(number)


def _watch(listener: socket.socket, bar: ProgressBar) -> None:
    while True:
        if not select.select([listener], [], [], _TICK_SECONDS if bar.share else None)[0]:
            bar.draw()
        # Code that installs its own handler answers for itself.
        elif signal.getsignal(number := listener.recv(1)[0]) is _stop:
            time.sleep(_GRACE_SECONDS)
            _die(number, bar)


def _die(number: int, bar: ProgressBar) -> NoReturn:
    """Exit at once: kernels on other threads may still be using what unwinding would free."""
    discard_unfinished()
    bar.close()
    sys.stderr.flush()
    if threading.current_thread() is threading.main_thread() and sys.platform != "win32":
        # Dying of the signal tells a calling shell loop to stop too.
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(128 + number)
