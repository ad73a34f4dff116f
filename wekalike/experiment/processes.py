"""The grid on forked processes, for many small fits on many cores.

Scoring a small fold is Python, which threads can only run in turn.
"""

import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from wekalike.errors import WekalikeError
from wekalike.experiment.fingerprints import scheme_code
from wekalike.experiment.grid import Failures, OnOutcome, Task, run_task
from wekalike.parallel import set_threads, thread_count
from wekalike.progress import report_progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

FEWEST_CORES = 4
_TASKS_PER_CORE = 4  # With fewer, cores would idle at the end; threads share out single folds.
_MOST_CELLS = 1_000_000  # Each process sorts the data for itself, and large fits suit threads.


def suits_processes(tasks: Sequence[Task]) -> bool:
    """Only Linux forks safely, and only wekalike's own code is known to survive it."""
    cores, cells = thread_count(), {task.cell for task in tasks}
    if sys.platform != "linux" or cores < FEWEST_CORES or len(tasks) < _TASKS_PER_CORE * cores:
        return False
    if any(len(cell.data) * len(cell.data.columns) > _MOST_CELLS for cell in cells):
        return False
    import multiprocessing

    codes = [scheme_code(cell.scheme, cell.data.header.relation) for cell in cells]
    is_own_code = all(code.is_complete and not code.sources for code in codes)
    return is_own_code and not multiprocessing.current_process().daemon  # It may have no children.


def run_on_processes(tasks: Sequence[Task], keep: OnOutcome) -> None:
    """A cell's tasks are skipped after its first failure."""
    from multiprocessing.connection import wait

    waiting, failures = deque(range(len(tasks))), Failures()
    workers: dict[Connection, BaseProcess] = {}
    running: dict[Connection, Task] = {}

    def hand_out(pipe: "Connection") -> None:
        while waiting and failures.rule_out(tasks[waiting[0]]):
            waiting.popleft()
        if waiting:
            running[pipe] = tasks[waiting[0]]
            pipe.send(waiting.popleft())

    try:
        for _ in range(thread_count()):
            hand_out(_start_worker(tasks, workers))
        while running:
            ready = wait(list(running))
            for pipe in [pipe for pipe in running if pipe in ready]:
                task = running.pop(pipe)
                outcomes, warned = pipe.recv()
                failures.note(task.cell, outcomes)
                hand_out(pipe)
                for message in warned:
                    warnings.warn(message, stacklevel=1)
                for outcome in outcomes:
                    keep(task.cell, outcome)
            report_progress(1 - (len(waiting) + len(running)) / len(tasks))
    except (EOFError, ConnectionError):
        raise WekalikeError(
            "A worker process has died, perhaps for lack of memory. Try --threads 1."
        ) from None
    finally:
        for pipe, worker in workers.items():
            worker.kill()
            worker.join()
            pipe.close()


def _start_worker(tasks: Sequence[Task], workers: "dict[Connection, BaseProcess]") -> "Connection":
    import multiprocessing

    ours, theirs = multiprocessing.Pipe()
    worker = multiprocessing.get_context("fork").Process(
        target=_work, args=(tasks, theirs), daemon=True
    )
    with theirs, warnings.catch_warnings():
        # The other threads only draw progress or serve a notebook, and hold no lock of a fit's.
        warnings.filterwarnings("ignore", ".*multi-threaded, use of fork", DeprecationWarning)
        worker.start()
    workers[ours] = worker
    return ours


def _work(tasks: Sequence[Task], pipe: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports it, and ends us.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    set_threads(1)
    while True:
        task = tasks[pipe.recv()]
        with warnings.catch_warnings(record=True) as caught:
            outcomes = run_task(task)
        pipe.send((outcomes, [each.message for each in caught]))


def _end_with_parent() -> None:
    """A worker that outlived a killed parent would keep the results folder locked."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
