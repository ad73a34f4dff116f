"""The names of WEKA's own classes, to tell one that we lack from a mistyped name."""

import functools
from pathlib import Path
from typing import NamedTuple

from wekalike.scheme.names import fold, readings

LIST = Path(__file__).with_suffix(".txt")

# Only what does the same job.
_SUBSTITUTES = {
    "CoverTree": "LinearNNSearch",
    **dict.fromkeys(["IteratedLovinsStemmer", "LovinsStemmer"], "SnowballStemmer"),
    "SVMLightLoader": "LibSVMLoader",
    "SVMLightSaver": "LibSVMSaver",
    "SerializedClassifier": "InputMappedClassifier",
}


class WekaClass(NamedTuple):
    name: str

    @property
    def substitute(self) -> str:
        return _SUBSTITUTES.get(self.name.rpartition(".")[2], "")

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(map(fold, self.name.split(".")))


def named(name: str) -> list[WekaClass]:
    """WEKA's classes that have this full or short name."""
    return [
        known
        for path in readings(name)
        for known in _by_short_name().get(path[-1], [])
        if known.path[-len(path) :] == path
    ]


def all_classes() -> list[WekaClass]:
    lines = LIST.read_text(encoding="utf-8").splitlines()
    return [WekaClass(line) for line in lines if line and not line.startswith("#")]


@functools.cache
def _by_short_name() -> dict[str, list[WekaClass]]:
    table: dict[str, list[WekaClass]] = {}
    for known in all_classes():
        table.setdefault(fold(known.name.rpartition(".")[2]), []).append(known)
    return table
