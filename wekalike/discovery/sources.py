"""Where schemes come from. The file or entry name is the index, so listing imports nothing."""

import functools
import importlib
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from wekalike.discovery import dropins
from wekalike.discovery.dropins import plugin_folders, set_plugin_folders
from wekalike.errors import OptionError
from wekalike.scheme.base import Scheme
from wekalike.scheme.names import BUILT_IN_PACKAGE, fold

__all__ = [
    "ENTRY_POINT_GROUP",
    "Entry",
    "PluginError",
    "built_in_entries",
    "defined_entries",
    "folder_entries",
    "installed_entries",
    "is_superseded",
    "set_plugin_folders",
]

ENTRY_POINT_GROUP = "wekalike.schemes"
_SHARED_CODE = "common"
# Each package of built-in schemes, with the WEKA package that it stands for.
_BUILT_INS = {BUILT_IN_PACKAGE: ("weka",), "wekalike.experiment.commands": ("weka", "experiment")}
_NOT_PLUGINS = ("_", ".", "test_", "conftest.py", "setup.py")


class PluginError(OptionError):
    """A scheme that exists, and cannot be imported."""


@dataclass(frozen=True)
class Entry:
    """A scheme that has not been imported yet."""

    path: tuple[str, ...]
    """The folded parts of its full name."""
    name: str
    """Its name as its file or entry point spells it."""
    origin: str
    """Where it comes from, as a phrase for messages."""
    importer: Callable[[], object]

    def is_named(self, path: tuple[str, ...]) -> bool:
        return self.path[-len(path) :] == path

    def load(self) -> type[Scheme]:
        """Import the scheme. Whatever goes wrong becomes a `PluginError` that names it."""
        try:
            scheme = self.importer()
            if not (isinstance(scheme, type) and issubclass(scheme, Scheme)):
                raise PluginError(f"{scheme!r} is not a subclass of Classifier, Filter or Scheme")
            if fold(scheme.__name__) != self.path[-1]:
                raise PluginError(f"it must have the name of its class, {scheme.__name__}")
            scheme.declared_options()
        except (Exception, SystemExit) as error:
            raise PluginError(f"Cannot load {self.origin}: {_explain(error)}.") from error
        return scheme


@functools.cache
def built_in_entries() -> tuple[Entry, ...]:
    """One entry for each module of the built-in packages, but for private and shared code."""
    return tuple(
        Entry(
            (*prefix, *map(fold, parts)),
            parts[-1],
            f"the built-in scheme {'.'.join(parts)}",
            functools.partial(_scheme_named_after, ".".join([package, *parts])),
        )
        for package, prefix in _BUILT_INS.items()
        for parts in sorted(_public_modules(Path(importlib.import_module(package).__path__[0])))
        if parts[0] != _SHARED_CODE
    )


def folder_entries() -> list[Entry]:
    """One entry for each public module or package in the plugin folders."""
    return [
        Entry(
            (fold(path.stem),),
            path.stem,
            f"the plugin {path}",
            functools.partial(_import_from_folder, path),
        )
        for folder in plugin_folders()
        for path in sorted([*folder.glob("*.py"), *_packages_in(folder)])
        if not path.name.startswith(_NOT_PLUGINS)
    ]


def installed_entries() -> tuple[Entry, ...]:
    """One entry for each entry point in the group `wekalike.schemes`."""
    # Python itself puts the current directory first, under -c and -m and in a notebook.
    folders = [Path(folder) for folder in sys.path if folder]
    if sys.path[:1] == [str(Path.cwd())]:
        del folders[0]
    # An installation touches its folder, so a running notebook sees the new plugin.
    return _installed_in(
        tuple((str(folder), folder.stat().st_mtime_ns) for folder in folders if folder.exists())
    )


def defined_entries() -> list[Entry]:
    """The schemes that the running program has defined, as in a notebook; the newest first."""
    return [
        Entry(
            (fold(scheme.__name__),),
            scheme.__name__,
            f"the class {scheme.__module__}.{scheme.__name__}",
            functools.partial(lambda found: found, scheme),
        )
        for scheme in sorted(_descendants(Scheme), key=is_superseded)
        if scheme.__module__.partition(".")[0] not in ("wekalike", BUILT_IN_PACKAGE)
    ]


def _public_modules(folder: Path) -> Iterator[tuple[str, ...]]:
    for entry in os.scandir(folder):
        if entry.name.startswith(("_", ".")):
            continue
        if entry.is_dir():
            yield from ((entry.name, *parts) for parts in _public_modules(Path(entry.path)))
        elif entry.name.endswith(".py"):
            yield (entry.name.removesuffix(".py"),)


def _packages_in(folder: Path) -> list[Path]:
    return [opening.parent for opening in folder.glob("*/__init__.py")]


def _import_from_folder(path: Path) -> type[Scheme]:
    name = f"{dropins.__name__}.{path.stem}"
    dropins.forget_moved(path)
    if name not in sys.modules:
        importlib.invalidate_caches()
    return _scheme_named_after(name)


def _scheme_named_after(module_name: str) -> type[Scheme]:
    module = importlib.import_module(module_name)
    schemes = [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Scheme)
        and f"{value.__module__}.".startswith(f"{module_name}.")
    ]
    for scheme in schemes:
        if fold(scheme.__name__) == fold(module_name.rpartition(".")[2]):
            return scheme
    if schemes:
        raise PluginError(f"its file must be named after its scheme, {schemes[-1].__name__}")
    raise PluginError("it defines no scheme. If it is a helper, start its name with _")


@functools.lru_cache(maxsize=1)
def _installed_in(folders: tuple[tuple[str, int], ...]) -> tuple[Entry, ...]:
    from importlib import metadata

    entries: dict[tuple[str, str], Entry] = {}
    for package in metadata.distributions(path=[folder for folder, _ in folders]):
        try:
            points = package.entry_points.select(group=ENTRY_POINT_GROUP)
        except (TypeError, ValueError):  # Any package's malformed list would hide all plugins.
            continue
        for point in points:
            origin = f"the plugin {point.name} of the package {package.name}"
            entry = Entry((fold(point.name),), point.name, origin, point.load)
            entries.setdefault((point.name, point.value), entry)
    return tuple(sorted(entries.values(), key=lambda entry: entry.origin))


def _descendants(scheme: type[Scheme]) -> Iterator[type[Scheme]]:
    for child in reversed(scheme.__subclasses__()):
        yield from _descendants(child)
        yield child


def is_superseded(scheme: type) -> bool:
    """Whether its module has another class of its name, or none."""
    return getattr(sys.modules.get(scheme.__module__), scheme.__name__, None) is not scheme


def _explain(error: BaseException) -> str:
    """The error in one line, with the place in the plugin that raised it."""
    import traceback

    message = " ".join(str(error).split()).rstrip(".")
    if isinstance(error, PluginError):
        return message
    frames = traceback.extract_tb(error.__traceback__)
    top_level = next((frame for frame in frames if frame.name == "<module>"), None)
    place = f" ({Path(top_level.filename).name}, line {top_level.lineno})" if top_level else ""
    return f"{type(error).__name__}: {message}{place}"
