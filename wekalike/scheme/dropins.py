"""The plugin folders, seen as one package: `centroid.py` in any of them is `dropins.centroid`.

So a plugin's file name cannot hide another module, and pickle finds its classes in a new process.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from wekalike.errors import OptionError
from wekalike.files import PathLike

VARIABLE = "WEKALIKE_PLUGINS"
# The choice is kept in the environment, where worker processes inherit it.
_CHOSEN = "_WEKALIKE_CHOSEN_PLUGINS"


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


def _absolute(path: PathLike) -> Path:
    return Path(path).expanduser().resolve()


def __getattr__(name: str) -> list[str]:
    if name == "__path__":
        return [str(folder) for folder in plugin_folders()]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
