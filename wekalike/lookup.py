"""Schemes as the attributes of a module, such as `wekalike.classifiers`."""

from collections import Counter

from wekalike.discovery import weka_classes
from wekalike.discovery.registry import UnknownSchemeError, built_in_schemes, find
from wekalike.discovery.sources import PluginError, built_in_entries
from wekalike.errors import OptionError
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import kind_of
from wekalike.scheme.names import fold

_ALIASES = {"MLP": "MultilayerPerceptron"}
_PREFIXES = ("Supervised", "Unsupervised")


def exports(namespace: str) -> dict[str, type[Scheme]]:
    """The built-ins of a namespace, by their names in Python."""
    schemes = [scheme for scheme in built_in_schemes(Scheme) if _belongs(scheme, namespace)]
    owners = Counter(scheme.__name__ for scheme in schemes)
    named = {
        _prefixed(scheme) if owners[scheme.__name__] > 1 else scheme.__name__: scheme
        for scheme in schemes
    }
    named |= {alias: named[name] for alias, name in _ALIASES.items() if name in named}
    return dict(sorted(named.items()))


def look_up(namespace: str, name: str) -> object:
    """The built-in or the plugin that belongs here and has exactly this name."""
    absent = AttributeError(f"module 'wekalike.{namespace}' has no attribute {name!r}")
    if name == "__all__":
        return list(exports(namespace))
    if not name[:1].isupper():
        raise absent
    try:
        scheme = find(_registry_name(namespace, name), Scheme)
    except UnknownSchemeError as error:
        raise AttributeError(str(error)) from None
    except OptionError as error:
        if name in (built_ins := exports(namespace)):  # Another kind has a scheme of this name too.
            return built_ins[name]
        if not weka_classes.named(name) and not isinstance(error, PluginError):
            raise absent from None  # An ending that several names share.
        # `from ... import` would replace the message of an AttributeError with its own.
        raise ImportError(_explained(built_ins, name, error)) from error.__cause__
    is_named = _ALIASES.get(name, name) in (scheme.__name__, _prefixed(scheme))
    if not (is_named and _belongs(scheme, namespace)):
        raise absent
    return scheme


def _belongs(scheme: type[Scheme], namespace: str) -> bool:
    """By its kind, or by WEKA's package, which has SMO's kernels among the classifiers."""
    own = kind_of(scheme).namespace
    return own is not None and (
        own == namespace or scheme.full_name().startswith(f"weka.{namespace}.")
    )


def _prefixed(scheme: type[Scheme]) -> str:
    """`SupervisedDiscretize`, for a filter that may share its name with another."""
    packages = scheme.full_name().split(".")
    return next((each for each in _PREFIXES if each.lower() in packages), "") + scheme.__name__


def _registry_name(namespace: str, name: str) -> str:
    for entry in built_in_entries():
        if entry.path[1] == namespace and fold(name) == entry.path[2] + entry.path[-1]:
            return ".".join(entry.path)
    return name


def _explained(built_ins: dict[str, type[Scheme]], name: str, error: OptionError) -> str:
    namesakes = [key for key, scheme in built_ins.items() if scheme.__name__ == name]
    if len(namesakes) > 1:
        return f"Two schemes are named {name}. Import {' or '.join(namesakes)}."
    return str(error)
