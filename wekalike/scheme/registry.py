"""Finding a scheme by name, importing only the one that is asked for."""

from collections.abc import Iterable
from typing import TypeVar

from wekalike.errors import OptionError, did_you_mean
from wekalike.scheme.base import Scheme
from wekalike.scheme.names import fold, readings
from wekalike.scheme.sources import Entry, built_in_entries

SchemeT = TypeVar("SchemeT", bound=Scheme)


def find(name: str, kind: type[SchemeT]) -> type[SchemeT]:
    """The scheme of this kind that a full name, a short name or an alias stands for."""
    matches = _matches(name, kind)
    if len(matches) == 1:
        return matches[0]
    if matches:
        names = " or ".join(sorted(match.full_name() for match in matches))
        raise OptionError(f"{name} could be {names}. Give more of the name.")
    raise _not_found(name, kind)


def all_schemes() -> list[type[Scheme]]:
    """Import every scheme."""
    return [entry.load() for entry in built_in_entries()]


def _matches(name: str, kind: type[SchemeT]) -> list[type[SchemeT]]:
    paths = readings(name)
    entries = built_in_entries()
    named = [entry for entry in entries if any(map(entry.is_named, paths))]
    if named or not fold(name):
        return _of_kind(named, kind)
    # WEKA takes any ending of a full name, even `48`.
    endings = (entry for entry in entries if "".join(entry.path).endswith(fold(name)))
    return [scheme for scheme in _of_kind(endings, kind) if scheme.full_name().endswith(name)]


def _of_kind(entries: Iterable[Entry], kind: type[SchemeT]) -> list[type[SchemeT]]:
    return [scheme for entry in entries if issubclass(scheme := entry.load(), kind)]


def _not_found(name: str, kind: type[Scheme]) -> OptionError:
    if kind is not Scheme and (others := _matches(name, Scheme)):
        return OptionError(f"{others[0].full_name()} is not a {kind.__name__}, as is needed here.")
    known = [scheme.__name__ for scheme in all_schemes() if issubclass(scheme, kind)]
    hint = did_you_mean(name.rpartition(".")[2], known)
    return OptionError(f"There is no scheme named {name!r}.{hint} `wekalike list` shows them all.")
