"""The plugin folders, seen as one package: `centroid.py` in any of them is `dropins.centroid`.

So a plugin's file name cannot hide another module, and pickle finds its classes in a new process.
"""

import os
import sys
from collections.abc import Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType

from wekalike.discovery import import_log  # noqa: F401  It must start before any plugin's imports.
from wekalike.errors import OptionError
from wekalike.files import PathLike

VARIABLE = "WEKALIKE_PLUGINS"
# The choice is kept in the environment, where worker processes inherit it.
_CHOSEN = "_WEKALIKE_CHOSEN_PLUGINS"

_imported: dict[Path, list[bytes]] = {}
"""The text of each file, each time that it was imported."""


class _Loader(SourceFileLoader):
    """Compiles the text itself: cached bytecode misses an edit of equal size within a second."""

    def get_code(self, _name: str) -> CodeType:
        source = self.get_data(self.path)
        _imported.setdefault(Path(self.path), []).append(source)
        return compile(source, self.path, "exec", dont_inherit=True)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, folders: Sequence[str] | None, _target: object = None, /
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, folders) if name.startswith(f"{__name__}.") else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


sys.meta_path.insert(0, _Finder())


def set_plugin_folders(folders: Iterable[PathLike] | PathLike) -> None:
    """Search these folders for plugins, ahead of those in `WEKALIKE_PLUGINS`."""
    paths = [folders] if isinstance(folders, str | os.PathLike) else list(folders)
    for path in paths:
        if not os.fspath(path) or not Path(path).expanduser().is_dir():
            raise OptionError(
                f"{os.fspath(path)!r} is not a folder. Name the folder that holds the plugins."
            )
    os.environ.pop(_CHOSEN, None)
    if paths:
        os.environ[_CHOSEN] = "\n".join(str(_absolute(path)) for path in paths)


def plugin_folders() -> list[Path]:
    """The folders in the order of search. An empty entry does not mean the current directory."""
    chosen = os.environ.get(_CHOSEN, "").split("\n")
    listed = os.environ.get(VARIABLE, "").split(os.pathsep)
    return list(dict.fromkeys(_absolute(path) for path in [*chosen, *listed] if path))


def imported_source(path: Path) -> bytes | None:
    """What a file of a plugin folder held when it was imported; None if it has not been."""
    return _imported.get(path, [None])[-1]


def forget_edited() -> None:
    """If an imported file has changed, let the next use of a plugin's name import it afresh."""
    for path, sources in list(_imported.items()):
        if not path.is_file() or set(sources) != {path.read_bytes()}:
            forget_all()
            return


def forget_moved(plugin: Path) -> None:
    """After a change of folders, so that `plugin` gets neither a namesake nor its helpers."""
    folders = plugin_folders()
    namesake = getattr(sys.modules.get(f"{__name__}.{plugin.stem}"), "__file__", plugin)
    if not Path(namesake or plugin).is_relative_to(plugin) or not all(
        any(map(path.is_relative_to, folders)) for path in list(_imported)
    ):
        forget_all()


def forget_all() -> None:
    """All go together, since any may hold names from another."""
    _imported.clear()
    for name in list(sys.modules):
        if name.startswith(f"{__name__}."):
            module = sys.modules.pop(name, None)
            if globals().get(last := name.rpartition(".")[2], False) is module:
                del globals()[last]


def _absolute(path: PathLike) -> Path:
    return Path(path).expanduser().resolve()


def __getattr__(name: str) -> list[str]:
    if name == "__path__":
        return [str(folder) for folder in plugin_folders()]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
