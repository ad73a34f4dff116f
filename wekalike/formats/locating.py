"""Where the bundled data sets are, and what to say of a file that is not where it was named."""

import contextlib
from importlib import import_module
from pathlib import Path


def bundled_files() -> dict[str, Path]:
    """By the name of the data set."""
    folder = Path(import_module("wekalike.arff_data").__path__[0])
    return {path.stem: path for path in folder.glob("*.arff")}


def missing_file_text(path: Path) -> str:
    """A message that offers the bundled data set of that name, or a file of a similar name."""
    import difflib

    refusal, name = f"There is no file {path}.", path.name.removesuffix(".arff")
    if name in bundled_files() and not Path(f"{name}.arff").exists():
        return f"{refusal} `wekalike datasets {name}` copies the bundled data set here."
    names: list[str] = []
    with contextlib.suppress(OSError):
        names = [entry.name for entry in path.parent.iterdir() if entry.name != path.name]
    # A shared ending alone does not make two short names alike.
    stems = difflib.get_close_matches(_stem(path.name), set(map(_stem, names)), cutoff=0.7)
    nearest = difflib.get_close_matches(path.name, [n for n in names if _stem(n) in stems], 1, 0)
    return f"{refusal} Did you mean {nearest[0]}?" if nearest else refusal


def _stem(name: str) -> str:
    return Path(name).stem.lower()
