"""The fuzzer's command line. Its status is 1 if it found something."""

import argparse
import shutil
import sys
import tempfile
import time
from itertools import takewhile
from pathlib import Path
from random import Random

from tools.fuzz.driver import fuzz, load_target, run_once, target_names
from tools.fuzz.mutation import mutants


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description="Fuzz one parser.")
    parser.add_argument("target", choices=target_names())
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--replay", type=Path, help="run this one input, with its traceback")
    arguments = parser.parse_args()
    target = load_target(arguments.target)
    if arguments.replay:
        with tempfile.TemporaryDirectory() as scratch:
            run_once(target, arguments.replay.read_bytes(), Path(scratch))
        return 0

    folder = Path(tempfile.mkdtemp(prefix="wekalike-fuzz-"))
    print(f"After a crash or a hang, its input is {folder / 'current'}", flush=True)
    inputs = mutants(target.seeds(), target.WORDS, Random(arguments.seed))
    deadline = time.monotonic() + arguments.seconds
    tally = fuzz(target, takewhile(lambda _: time.monotonic() < deadline, inputs), folder)
    print(f"{tally.accepted} inputs accepted, {tally.refused} refused, {len(tally.finds)} finds")
    for kind, path in tally.finds.items():
        print(f"{path}: {kind}")
    if not tally.finds:
        shutil.rmtree(folder)
    return bool(tally.finds)


if __name__ == "__main__":
    sys.exit(main())
