"""How module paths, class names and what users type correspond."""

import re

from wekalike.discovery import dropins

BUILT_IN_PACKAGE = "wekalike_plugins"

_ALIASES = {"c45": "j48", "mlp": "multilayerperceptron"}


def fold(name: str) -> str:
    """Drop case and punctuation, so that `AdaBoost.M1` equals `ada_boost_m1`."""
    return re.sub(r"[\W_]", "", name).lower()


def readings(name: str) -> list[tuple[str, ...]]:
    """The folded paths that a typed name can mean: a dot may also be part of a name (`C4.5`)."""
    parts = [fold(part) for part in name.split(".") if part]
    splits = range(len(parts) - 1, max(len(parts) - 3, -1), -1)
    names = [(parts[:split], "".join(parts[split:])) for split in splits]
    return [(*packages, _ALIASES.get(last, last)) for packages, last in names]


def full_name_of(cls: type) -> str:
    """A built-in's folder gives its WEKA package; any other scheme goes by its class name."""
    package, *folders = cls.__module__.split(".")
    if package != BUILT_IN_PACKAGE:
        return cls.__name__
    return ".".join(["weka", *map(_camel_case, folders[:-1]), cls.__name__])


def module_of(cls: type) -> str:
    """The module of a class, the same from a plugin folder as when installed."""
    return cls.__module__.removeprefix(f"{dropins.__name__}.")


def owner_of(cls: type) -> str:
    """The top package or module of a class."""
    return module_of(cls).partition(".")[0]


def snake_case(class_name: str) -> str:
    """The name of a class's file: `rbf_kernel` for `RBFKernel`."""
    return "_".join(re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", class_name)).lower()


def _camel_case(folder: str) -> str:
    first, *others = folder.split("_")
    return first + "".join(map(str.capitalize, others))
