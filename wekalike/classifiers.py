"""Every classifier by name, imported on first use: `from wekalike.classifiers import J48`."""

from wekalike import lookup as _lookup
from wekalike.scheme.classifier import Classifier as _Classifier


def __getattr__(name: str) -> object:
    if name == "__all__":
        return __dir__()
    return _lookup.look_up("classifiers", _Classifier, name)


def __dir__() -> list[str]:
    return list(_lookup.exports("classifiers"))
