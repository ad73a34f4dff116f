"""Running a target on one input after another, and keeping the inputs that it fails on."""

import faulthandler
import importlib
import pkgutil
import sys
import traceback
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, cast

from tools.fuzz import targets
from wekalike.errors import WekalikeError, WekalikeWarning

HANG_SECONDS = 20


class Target(Protocol):
    WORDS: tuple[bytes, ...]

    def seeds(self) -> list[bytes]: ...

    def run(self, content: bytes, folder: Path) -> None: ...


@dataclass
class Tally:
    accepted: int = 0
    refused: int = 0
    finds: dict[str, Path] = field(default_factory=dict)
    """By the error and the place that raised it, the first input that did so."""


def target_names() -> list[str]:
    modules = pkgutil.iter_modules(targets.__path__)
    return [module.name for module in modules if not module.name.startswith("_")]


def load_target(name: str) -> Target:
    return cast(Target, importlib.import_module(f"{targets.__name__}.{name}"))


def fuzz(target: Target, inputs: Iterable[bytes], folder: Path) -> Tally:
    """A crash or a hang ends the process, and leaves its input in `folder` as `current`."""
    tally = Tally()
    for content in inputs:
        (folder / "current").write_bytes(content)
        try:
            run_once(target, content, folder)
            tally.accepted += 1
        except WekalikeError:
            tally.refused += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{type(error).__name__} at {place.filename}:{place.lineno}"
            if kind not in tally.finds:
                tally.finds[kind] = folder / f"find-{len(tally.finds) + 1}"
                tally.finds[kind].write_bytes(content)
    (folder / "current").unlink(missing_ok=True)
    return tally


def run_once(target: Target, content: bytes, folder: Path) -> None:
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=sys.__stderr__ or sys.stderr)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            warnings.simplefilter("ignore", WekalikeWarning)
            target.run(content, folder)
    finally:
        faulthandler.cancel_dump_traceback_later()
