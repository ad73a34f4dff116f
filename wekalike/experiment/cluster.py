"""The grid on a Dask cluster. Workers need wekalike, and share no files with anyone."""

import contextlib
import importlib.util
import logging
import pickle
import queue
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from wekalike.data import Dataset
from wekalike.discovery import dropins
from wekalike.errors import OptionError, WekalikeError, warn
from wekalike.experiment.designs import Design
from wekalike.experiment.fingerprints import scheme_code
from wekalike.experiment.grid import Cell, OnOutcome, RunOutcome, Task, failure_text, run_task
from wekalike.experiment.scores import Scoring
from wekalike.experiment.source_code import own_version
from wekalike.learners.classifier import Classifier
from wekalike.parallel import set_threads
from wekalike.progress import report_progress

PATIENCE = 15.0
"""Seconds to wait for a worker once the last has died. Dask restarts one in a few."""
_CHECKS_WHILE_PATIENT = 15
_HINT = "Install the same Dask and wekalike on every machine."

_importing = threading.Lock()


@dataclass(frozen=True)
class _RemoteTask:
    """A task without its data. The scheme goes by name, so a missing plugin is a plain error."""

    version: str
    spec: str
    sources: dict[str, str]
    data_name: str
    design: Design
    scoring: Scoring
    runs: Sequence[int]


class _ClusterLostError(Exception):
    """The scheduler has dropped the work or the connection, or else what the message says."""


def run_on_cluster(address: str, tasks: Sequence[Task], keep: OnOutcome) -> None:
    if importlib.util.find_spec("distributed") is None:
        raise WekalikeError("A cluster needs Dask: pip install 'wekalike[dask]'.")
    from distributed import CancelledError

    with _without_dask_tracebacks(), _connect(address) as client:
        mismatch = None
        try:
            with _as_lost(CancelledError, OSError):
                mismatch = _mismatch(client)
                pending = _submit(client, tasks)
            for done, future in enumerate(_as_finished(client, list(pending), address), 1):
                task = pending.pop(future)
                for outcome in _outcomes(future, task, mismatch):
                    keep(task.cell, outcome)
                report_progress(done / len(tasks))
        except _ClusterLostError as lost:
            if mismatch:
                news = str(lost) or f"The cluster at {address} dropped the work."
                raise WekalikeError(f"{news} {mismatch} {_HINT}") from None
            news = str(lost) or f"The cluster at {address} is gone."
            raise WekalikeError(f"{news} Start it, and run this again.") from None


def _mismatch(client: Any) -> str | None:
    """A sentence on the first machine that has another version than this one.

    That may do no harm, so it is told only once something has gone wrong.
    """
    versions = client.get_versions(packages=["wekalike"])
    machines = {"The scheduler": versions["scheduler"]}
    machines |= {f"The worker {name}": each for name, each in versions["workers"].items()}
    for package in ("wekalike", "distributed", "dask", "python"):
        own = versions["client"]["packages"].get(package)
        for machine, reported in machines.items():
            theirs = reported.get("packages", {}).get(package, own)
            if theirs != own:
                has = f"{package} {theirs}" if theirs else f"no {package}"
                return f"{machine} has {has}, and this machine has {own}."
    return None


def _as_finished(client: Any, futures: Sequence[Any], address: str) -> Iterator[Any]:
    """Dask's own `as_completed` would wait for ever on a cluster without workers."""
    finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
    for future in futures:
        future.add_done_callback(finished.put)
    workers_seen_at = time.monotonic() if _has_workers(client) else None
    if workers_seen_at is None:
        warn(f"{address} has no workers yet. Waiting for one.")
    awaited = len(futures)
    while awaited:
        try:
            future = finished.get(timeout=PATIENCE / _CHECKS_WHILE_PATIENT)
        except queue.Empty:
            if _has_workers(client):
                workers_seen_at = time.monotonic()
            elif workers_seen_at is not None and time.monotonic() - workers_seen_at > PATIENCE:
                raise _ClusterLostError(
                    f"The last worker of {address} has died, and none came within "
                    f"{PATIENCE:g} seconds."
                ) from None
        else:
            yield future
            awaited, workers_seen_at = awaited - 1, time.monotonic()


def _has_workers(client: Any) -> bool:
    if client.status != "running":
        raise _ClusterLostError
    with _as_lost(OSError):
        return bool(client.nthreads())


@contextlib.contextmanager
def _as_lost(*kinds: type[BaseException]) -> Iterator[None]:
    try:
        yield
    except kinds:
        raise _ClusterLostError from None


@contextlib.contextmanager
def _without_dask_tracebacks() -> Iterator[None]:
    """Its client logs pages about a lost scheduler or other versions, which take us one line."""
    logger = logging.getLogger("distributed.client")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Mismatched versions found")
            yield
    finally:
        logger.setLevel(level)


def _connect(address: str) -> Any:
    from distributed import Client

    # Made in two steps, since a client that fails half-way and is not closed hangs at exit.
    client: Any = Client.__new__(Client)
    try:
        client.__init__(address, set_as_default=False)
    except ValueError:
        raise OptionError(f"{address!r} is not an address such as tcp://HOST:8786.") from None
    except OSError:
        raise WekalikeError(f"No Dask scheduler answers at {address}.") from None
    except Exception as error:
        cause = failure_text(error)
        with contextlib.suppress(Exception):
            cause = _mismatch(client) or cause
        with contextlib.suppress(Exception):
            client.close()
        raise WekalikeError(f"Cannot work with the cluster at {address}. {cause} {_HINT}") from None
    return client


def _submit(client: Any, tasks: Sequence[Task]) -> dict[Any, Task]:
    """Each data set is a task: the scheduler keeps those, so a dead worker loses none."""
    sent: dict[int, Any] = {}
    pending = {}
    for task in tasks:
        data = task.cell.data
        if id(data) not in sent:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                sent[id(data)] = client.submit(_unpack_data, pickle.dumps(data), pure=False)
        pending[client.submit(_run_on_worker, sent[id(data)], _remote_task(task), pure=False)] = (
            task
        )
    return pending


def _remote_task(task: Task) -> _RemoteTask:
    cell = task.cell
    return _RemoteTask(
        version=own_version(),
        spec=cell.scheme.spec(),
        sources=scheme_code(cell.scheme, cell.data.header.relation).sources,
        data_name=cell.data_name,
        design=cell.design,
        scoring=cell.scoring,
        runs=task.runs,
    )


def _outcomes(future: Any, task: Task, mismatch: str | None) -> list[RunOutcome]:
    from distributed import CancelledError, KilledWorker

    try:
        outcomes: list[RunOutcome] = future.result()
    except CancelledError:
        raise _ClusterLostError from None
    except KilledWorker:
        cause = f". {mismatch}" if mismatch else ", perhaps for lack of memory."
        failure = f"Every worker that tried this has died{cause}"
    except WekalikeError as error:
        failure = f"On a worker: {error}"
    except Exception as error:
        if future.status != "error":  # The task did not raise this; fetching its result did.
            raise _ClusterLostError from None
        failure = f"On a worker: {failure_text(error)} {mismatch or ''}".rstrip()
    else:
        return outcomes
    return [RunOutcome(run, failure=failure) for run in task.runs]


def _unpack_data(pickled: bytes) -> Dataset:
    data: Dataset = pickle.loads(pickled)
    return data


def _run_on_worker(data: Dataset, task: _RemoteTask) -> list[RunOutcome]:
    set_threads(1)  # Dask already runs a task on each of the worker's threads.
    with _importing:
        if task.version != own_version():
            raise WekalikeError(
                f"It runs wekalike {own_version()}, not {task.version}. "
                "Install the same there, and restart it."
            )
        dropins.forget_edited()
        scheme = Classifier.from_spec(task.spec)
        sources = scheme_code(scheme, data.header.relation).sources
    if unequal := sorted(name for name, _ in sources.items() ^ task.sources.items()):
        raise WekalikeError(
            f"{unequal[0].removeprefix(f'{dropins.__name__}.')} is missing or differs, or has "
            "changed since it was imported. Copy it there, and restart what had imported it."
        )
    cell = Cell(scheme, data, task.data_name, task.design, task.scoring)
    return run_task(Task(cell, task.runs))
