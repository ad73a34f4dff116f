"""The `wekalike` command."""

import gc
import io
import os
import sys


def main() -> int:
    # Our own threads use the cores; OpenBLAS would start one more for each as NumPy loads.
    if "exec" not in sys.argv:  # A script's own NumPy is not ours to limit.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")

    from wekalike.cli.watch import watched

    with watched():
        # Searching the imported modules for garbage, now and on exit, is a tenth of a short run.
        gc.disable()
        from wekalike.cli.run import run

        gc.freeze()
        gc.enable()
        return run(sys.argv[1:])
