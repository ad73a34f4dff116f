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
    _stand_in_for_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")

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
        words = sys.argv[1:]
        if sys.platform == "win32" and "exec" not in words:
            words = [name for word in words for name in expand_file_pattern(word)]
        return run(words)


def expand_file_pattern(word: str) -> list[str]:
    """Windows shells leave `*.arff` to the program. Without an ending, it may be an expression."""
    import glob
    import re

    if not re.search(r"[*?].*\.\w+$", word):
        return [word]
    return sorted(glob.glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207


def _stand_in_for_closed_streams() -> None:
    """Python makes them None. Opened the wrong way round, a stand-in fails only if it is used."""
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="backslashreplace")
