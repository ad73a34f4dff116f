"""When each module was first imported, which tells whether its file still holds what runs."""

import os
import sys
import time
from pathlib import Path

_FILE_CLOCK_LAG = 0.01  # File times come from a clock that ticks this seldom, at worst.

STARTED = time.time()
"""When wekalike's schemes were first imported."""

_earlier = frozenset(sys.modules)
_first_sought: dict[str, float] = {}


class _Log:
    """A finder that finds nothing, and notes the time."""

    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None, /) -> None:
        _first_sought.setdefault(name, time.time())


sys.meta_path.insert(0, _Log())


def changed_since(moment: float, path: Path) -> bool:
    status = path.stat()
    # A copy or a move can keep the time of modification, but not that of the last change.
    changed = status.st_mtime if sys.platform == "win32" else status.st_ctime
    return changed > moment - _FILE_CLOCK_LAG


def changed_since_import(name: str, path: Path) -> bool:
    if name not in sys.modules:
        return False
    moment = _first_import_at_earliest() if name in _earlier else _first_sought.get(name, STARTED)
    return changed_since(moment, path)


def _first_import_at_earliest() -> float:
    """Only Linux tells when a process began. Python then takes some 20 ms to start."""
    if sys.platform != "linux":
        return STARTED
    ticks = int(Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[19])
    age = time.clock_gettime(time.CLOCK_BOOTTIME) - ticks / os.sysconf("SC_CLK_TCK")
    return min(STARTED, time.time() - age + 0.02)
