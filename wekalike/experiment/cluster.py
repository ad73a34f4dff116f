"""The grid on a Dask cluster. Workers need wekalike, and share no files with anyone."""

import contextlib
import importlib.util
import logging
import pickle
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import wekalike
from wekalike.data import Dataset
from wekalike.errors import OptionError, WekalikeError, warn
from wekalike.experiment.designs import Design
from wekalike.experiment.fingerprints import scheme_fingerprint
from wekalike.experiment.grid import Cell, Keep, RunOutcome, Task, failure_text, run_task
from wekalike.experiment.scores import Scoring
from wekalike.parallel import set_threads
from wekalike.progress import report_progress
from wekalike.scheme.classifier import Classifier


@dataclass(frozen=True)
class _Order:
    """A task without its data. The scheme goes by name, so a missing plugin is a plain error."""

    version: str
    spec: str
    fingerprint: str
    data_name: str
    design: Design
    scoring: Scoring
    runs: Sequence[int]


def run_on_cluster(address: str, tasks: Sequence[Task], keep: Keep) -> None:
    if importlib.util.find_spec("distributed") is None:
        raise WekalikeError("A cluster needs Dask: pip install 'wekalike[dask]'.")
    from distributed import as_completed

    with _without_dask_tracebacks(), _connect(address) as client:
        if not client.nthreads():
            warn(f"{address} has no workers yet. Waiting for one.")
        pending = _submit(client, tasks)
        finishing: Any = as_completed
        for done, future in enumerate(finishing(list(pending), loop=client.loop), 1):
            task = pending.pop(future)
            for outcome in _outcomes(future, task, address):
                keep(task.cell, outcome)
            report_progress(done / len(tasks))


@contextlib.contextmanager
def _without_dask_tracebacks() -> Iterator[None]:
    """Its client logs pages about a lost scheduler, of which we say all in one line."""
    logger = logging.getLogger("distributed.client")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def _connect(address: str) -> Any:
    from distributed import Client

    connect: Any = Client
    try:
        return connect(address, set_as_default=False)
    except ValueError:
        raise OptionError(f"{address!r} is not an address such as tcp://HOST:8786.") from None
    except OSError:
        raise WekalikeError(f"No Dask scheduler answers at {address}.") from None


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
        pending[client.submit(_carry_out, sent[id(data)], _order(task), pure=False)] = task
    return pending


def _order(task: Task) -> _Order:
    cell = task.cell
    return _Order(
        version=wekalike.__version__,
        spec=cell.scheme.spec(),
        fingerprint=scheme_fingerprint(cell.scheme, cell.data.header.relation),
        data_name=cell.data_name,
        design=cell.design,
        scoring=cell.scoring,
        runs=task.runs,
    )


def _outcomes(future: Any, task: Task, address: str) -> list[RunOutcome]:
    from distributed import CancelledError, KilledWorker

    try:
        outcomes: list[RunOutcome] = future.result()
    except (CancelledError, OSError):
        raise WekalikeError(f"The cluster at {address} is gone. Run this again.") from None
    except KilledWorker:
        failure = "Every worker that tried this has died, perhaps for lack of memory."
    except Exception as error:
        failure = f"On a worker: {failure_text(error)}"
    else:
        return outcomes
    return [RunOutcome(run, failure=failure) for run in task.runs]


def _unpack_data(pickled: bytes) -> Dataset:
    data: Dataset = pickle.loads(pickled)
    return data


def _carry_out(data: Dataset, order: _Order) -> list[RunOutcome]:
    set_threads(1)  # Dask already runs a task on each of the worker's threads.
    if order.version != wekalike.__version__:
        raise WekalikeError(f"It has wekalike {wekalike.__version__}. Install {order.version}.")
    scheme = Classifier.from_spec(order.spec)
    if scheme_fingerprint(scheme, data.header.relation) != order.fingerprint:
        raise WekalikeError(
            "A plugin, or a file that the options name, is missing or differs. Copy it there."
        )
    cell = Cell(scheme, data, order.data_name, order.design, order.scoring)
    return run_task(Task(cell, order.runs))
