"""Runs the cases, and prints a row for each."""

import argparse
import contextlib
import functools
import itertools
import math
import os
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import wekalike
from benchmarks import interfaces
from benchmarks.interfaces import operations, peers
from benchmarks.interfaces.operations import Operations
from benchmarks.interfaces.shapes import SHAPES, Rows, generate
from benchmarks.measure import WEKALIKE, print_head, table_row
from tools.programs import weka_command
from wekalike.discovery.registry import built_in_schemes

INTERFACES = {
    "python": operations.through_python,
    "frame": operations.through_frames,
    "adapter": operations.through_adapter,
    "command": functools.partial(operations.on_command_line, [*WEKALIKE, "--threads", "1"]),
}
_SECONDS_EACH = 0.2
_MOST_RUNS = 50


def least_seconds(operation: Callable[[], object], clock: Callable[[], float]) -> float:
    """The fastest of as many runs as start within a moment; a slow operation runs once."""
    times: list[float] = []
    while sum(times) < _SECONDS_EACH and len(times) < _MOST_RUNS:
        started = clock()
        operation()
        times.append(clock() - started)
    return min(times)


def peer_operations(scheme: Any, via: str, *case: Any) -> Iterator[tuple[str, Operations]]:
    if via == "command":
        if "WEKA" in os.environ and scheme.full_name().startswith("weka."):
            yield "WEKA", operations.on_command_line(weka_command(), scheme, *case)
        return
    is_numeric = case[0].y.dtype.kind == "f"
    for library, estimator in peers.estimators(type(scheme).__name__, has_numeric_class=is_numeric):
        with contextlib.suppress(ValueError, TypeError):  # It takes no gaps, or no sparse rows.
            yield library, operations.of_estimator(estimator, *case, on_frames=via == "frame")


def timed(scheme: Any, via: str, *case: Any) -> Iterator[tuple[str, float, str, float]]:
    """Each operation with our seconds, the fastest peer and its seconds."""
    clock = time.perf_counter if via == "command" else time.process_time
    try:
        ours = INTERFACES[via](scheme, *case)
        theirs = dict(peer_operations(scheme, via, *case)) if ours else {}
        for name, operation in ours.items():
            rivals = [(least_seconds(each[name], clock), peer) for peer, each in theirs.items()]
            seconds, peer = min(rivals, default=(math.nan, ""))
            yield name, least_seconds(operation, clock), peer, seconds
    except (wekalike.WekalikeError, subprocess.CalledProcessError):
        return  # The scheme refuses this shape of data, or cannot be saved.


def chosen_schemes(names: list[str]) -> Iterator[Any]:
    for kind in (wekalike.Classifier, wekalike.Filter):
        for scheme in built_in_schemes(kind):
            if not names or scheme.__name__ in names:
                options = peers.OPTIONS.get(scheme.__name__, getattr(scheme, "checked_with", ""))
                yield scheme.from_options(options)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=interfaces.__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    listed = functools.partial(str.split, sep=",")
    parser.add_argument("--only", type=listed, default=[], help="these schemes")
    parser.add_argument("--shapes", type=listed, default=list(SHAPES), help=", ".join(SHAPES))
    parser.add_argument("--via", type=listed, default=list(INTERFACES), help=", ".join(INTERFACES))
    arguments = parser.parse_args()
    wekalike.set_threads(1)
    warnings.simplefilter("ignore")
    titles = ("Scheme", "Data", "Via", "Operation", "wekalike, ms", "Peer", "Peer, ms", "Ratio")
    print_head(*titles)
    behind = []
    for shape in arguments.shapes:
        batches: list[Rows] = [generate(SHAPES[shape], seed) for seed in (1, 2)]
        for scheme, via in itertools.product(chosen_schemes(arguments.only), arguments.via):
            name = type(scheme).__name__
            case = [rows.first(peers.MOST_ROWS.get(name, len(rows.y))) for rows in batches]
            with tempfile.TemporaryDirectory() as folder:
                for operation, ours, peer, theirs in timed(scheme, via, *case, Path(folder)):
                    cells = (
                        [peer, f"{1000 * theirs:.3f}", f"{theirs / ours:.2f}"] if peer else [""] * 3
                    )
                    row = table_row(name, shape, via, operation, f"{1000 * ours:.3f}", *cells)
                    print(row, flush=True)
                    behind += [(theirs / ours, row)] * (theirs < ours)
    print("\nWhere a peer is faster, the widest gap first:\n")
    print_head(*titles)
    print(*(row for _, row in sorted(behind)), sep="\n")


if __name__ == "__main__":
    main()
