"""WEKA's commands that belong to the core, and so are no plugins. Each is imported by its name."""

import importlib

from wekalike.discovery.registry import find
from wekalike.scheme.base import Scheme
from wekalike.scheme.names import fold

_PACKAGE = "weka.experiment"
_MODULES = {
    "Experiment": "wekalike.experiment.weka.experiment",
    "PairedCorrectedTTester": "wekalike.experiment.weka.testers",
    "PairedTTester": "wekalike.experiment.weka.testers",
}


class ExperimentPart(Scheme):
    """A class of WEKA's package `weka.experiment`."""

    @classmethod
    def full_name(cls) -> str:
        return f"{_PACKAGE}.{cls.__name__}"


def is_named(name: str, class_name: str) -> bool:
    """Whether a full or short name stands for this class of `weka.experiment`."""
    path = [fold(part) for part in name.split(".") if part]
    return bool(path) and [*_PACKAGE.split("."), fold(class_name)][-len(path) :] == path


def find_runnable(name: str) -> type[Scheme]:
    """The program or the scheme that the first word of a command line names."""
    for class_name in _MODULES:
        if is_named(name, class_name):
            return _load(class_name)
    return find(name, Scheme)


def all_programs() -> list[type[Scheme]]:
    return [_load(class_name) for class_name in _MODULES]


def _load(class_name: str) -> type[Scheme]:
    program: type[Scheme] = getattr(importlib.import_module(_MODULES[class_name]), class_name)
    return program
