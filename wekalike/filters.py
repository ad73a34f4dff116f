"""Every filter by name, imported on first use: `from wekalike.filters import Remove`.

Where WEKA has two of one name, they are `SupervisedDiscretize` and `UnsupervisedDiscretize`.
"""

from wekalike import lookup as _lookup
from wekalike.scheme.filter import Filter as _Filter


def __getattr__(name: str) -> object:
    if name == "__all__":
        return __dir__()
    return _lookup.look_up("filters", _Filter, name)


def __dir__() -> list[str]:
    return list(_lookup.exports("filters"))
