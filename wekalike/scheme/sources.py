"""Where schemes come from. The file name is the index, so listing them imports nothing."""

import functools
import importlib
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from wekalike.scheme.base import Scheme
from wekalike.scheme.names import BUILT_IN_PACKAGE, fold


@dataclass(frozen=True)
class Entry:
    """A scheme that has not been imported yet."""

    path: tuple[str, ...]
    """The folded parts of its full name."""
    load: Callable[[], type[Scheme]]

    def is_named(self, path: tuple[str, ...]) -> bool:
        return self.path[-len(path) :] == path


@functools.cache
def built_in_entries() -> tuple[Entry, ...]:
    """One entry for each module of `wekalike_plugins` whose path has no part starting with `_`."""
    root = importlib.import_module(BUILT_IN_PACKAGE).__path__[0]
    return tuple(
        Entry(("weka", *map(fold, parts)), functools.partial(_load_built_in, parts))
        for parts in sorted(_public_modules(Path(root)))
    )


def _public_modules(folder: Path) -> Iterator[tuple[str, ...]]:
    for entry in os.scandir(folder):
        if entry.name.startswith(("_", ".")):
            continue
        if entry.is_dir():
            yield from ((entry.name, *parts) for parts in _public_modules(Path(entry.path)))
        elif entry.name.endswith(".py"):
            yield (entry.name.removesuffix(".py"),)


@functools.cache
def _load_built_in(parts: tuple[str, ...]) -> type[Scheme]:
    module = importlib.import_module(".".join([BUILT_IN_PACKAGE, *parts]))
    for scheme in _schemes_defined_in(module):
        if fold(scheme.__name__) == fold(parts[-1]):
            return scheme
    raise ImportError(f"{module.__name__} defines no scheme that is named after it.")


def _schemes_defined_in(module: ModuleType) -> list[type[Scheme]]:
    return [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Scheme)
        and value.__module__ == module.__name__
    ]
