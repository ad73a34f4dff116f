"""Bounds, far above real use, past which a request is refused at once (docs/limits.md)."""

import os
import sys

from wekalike.errors import LimitError

MAX_NESTING = 32
"""Levels of schemes within schemes, or of relational attributes within each other."""

MAX_LINE_BYTES = 256 * 2**20
"""One line of a data file."""

MAX_DECOMPRESSED_BYTES = 16 * 2**30
"""What a gzipped data file or a model file unpacks to."""

MAX_PACKING_RATIO = 250
"""How many times its packed size a gzipped data file unpacks to."""

ALWAYS_UNPACKED_BYTES = 256 * 2**20
"""Up to this size, any ratio is accepted."""

MAX_JAVA_MODEL_BYTES = 2**30
"""A model that WEKA saved, once it is unpacked."""

MAX_JAVA_NESTING = 5_000
"""Objects within objects in such a model. A level of a tree takes two."""

_NEVER_REFUSED_BYTES = 64 * 2**20


def memory_limit() -> int:
    """The bytes that this process can hope for: the machine's memory, or its cap if lower."""
    if sys.platform == "win32":
        import psutil

        return int(psutil.virtual_memory().total)
    import resource

    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    cap, _ = resource.getrlimit(resource.RLIMIT_AS)
    return physical if cap == resource.RLIM_INFINITY else min(physical, cap)


def require_memory(size: float, purpose: str) -> None:
    """Refuse, before allocating, a request that cannot fit. `purpose` starts the sentence."""
    if size > _NEVER_REFUSED_BYTES and size > memory_limit():
        raise LimitError(
            f"{purpose} would need {size / 2**30:,.1f} GB of memory, "
            f"and there are {memory_limit() / 2**30:,.1f} GB. Ask for less."
        )
