"""Schemes as the attributes of a module, for `wekalike.classifiers` and `wekalike.filters`."""

from collections import Counter

from wekalike.errors import OptionError
from wekalike.scheme import weka_classes
from wekalike.scheme.base import Scheme
from wekalike.scheme.names import fold
from wekalike.scheme.registry import UnknownSchemeError, built_in_schemes, find
from wekalike.scheme.sources import PluginError, built_in_entries

_ALIASES = {"MLP": "MultilayerPerceptron"}
_PREFIXES = ("Supervised", "Unsupervised")


def exports(package: str) -> dict[str, type[Scheme]]:
    """The built-ins of one of WEKA's packages, by their names in Python."""
    schemes = [
        scheme
        for scheme in built_in_schemes(Scheme)
        if scheme.full_name().startswith(f"weka.{package}.")
        and ".evaluation." not in scheme.full_name()
    ]
    owners = Counter(scheme.__name__ for scheme in schemes)
    named = {
        _prefixed(scheme) if owners[scheme.__name__] > 1 else scheme.__name__: scheme
        for scheme in schemes
    }
    named |= {alias: named[name] for alias, name in _ALIASES.items() if name in named}
    return dict(sorted(named.items()))


def look_up(package: str, kind: type[Scheme], name: str) -> type[Scheme]:
    """The built-in of this package, or the plugin of this kind, that has exactly this name."""
    absent = AttributeError(f"module 'wekalike.{package}' has no attribute {name!r}")
    if not name[:1].isupper():
        raise absent
    try:
        scheme = find(_registry_name(name), Scheme)
    except UnknownSchemeError as error:
        raise AttributeError(str(error)) from None
    except OptionError as error:
        if not weka_classes.named(name) and not isinstance(error, PluginError):
            raise absent from None  # An ending that several names share.
        # `from ... import` would replace the message of an AttributeError with its own.
        raise ImportError(_explained(package, name, error)) from error.__cause__
    belongs = issubclass(scheme, kind) or scheme.full_name().startswith(f"weka.{package}.")
    if not belongs or _ALIASES.get(name, name) not in (scheme.__name__, _prefixed(scheme)):
        raise absent
    return scheme


def _prefixed(scheme: type[Scheme]) -> str:
    """`SupervisedDiscretize`, for a filter that may share its name with another."""
    packages = scheme.full_name().split(".")
    return next((each for each in _PREFIXES if each.lower() in packages), "") + scheme.__name__


def _registry_name(name: str) -> str:
    for entry in built_in_entries():
        if entry.path[1] == "filters" and fold(name) == entry.path[2] + entry.path[-1]:
            return ".".join(entry.path)
    return name


def _explained(package: str, name: str, error: OptionError) -> str:
    namesakes = [key for key, scheme in exports(package).items() if scheme.__name__ == name]
    if len(namesakes) > 1:
        return f"Two schemes are named {name}. Import {' or '.join(namesakes)}."
    return str(error)
