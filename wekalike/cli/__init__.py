"""The `wekalike` command."""

import gc
import io
import os
import sys

_REUSED_BYTES = 8 << 20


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
        # Once it has freed a block this large, glibc keeps smaller ones for reuse. Otherwise
        # each fold takes its scratch from the system anew, and pays a fault for every page.
        bytes(_REUSED_BYTES)
        return run(sys.argv[1:])
