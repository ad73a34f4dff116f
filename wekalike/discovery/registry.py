"""Finding a scheme by name, importing only the one that is asked for.

The order of search: built-ins, plugin folders, installed packages, the running program's classes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from wekalike.discovery import weka_classes
from wekalike.discovery.dropins import VARIABLE, plugin_folders
from wekalike.discovery.sources import (
    Entry,
    PluginError,
    built_in_entries,
    defined_entries,
    folder_entries,
    installed_entries,
)
from wekalike.errors import OptionError
from wekalike.scheme.base import Scheme
from wekalike.scheme.names import fold, readings

SchemeT = TypeVar("SchemeT", bound=Scheme)


class UnknownSchemeError(OptionError):
    """A name that neither we, nor a plugin, nor WEKA knows."""


@dataclass(frozen=True)
class Survey:
    """Every scheme that loads, and a sentence for each plugin that is broken or shadowed."""

    schemes: tuple[type[Scheme], ...]
    problems: tuple[str, ...]


def find(name: str, kind: type[SchemeT]) -> type[SchemeT]:
    """The scheme of this kind that a full name, a short name or an alias stands for."""
    try:
        return _find(name, kind)
    except OptionError as error:
        error.word = name
        raise


def _find(name: str, kind: type[SchemeT]) -> type[SchemeT]:
    if not fold(name):
        raise OptionError(f"{name!r} is not the name of a scheme. `wekalike list` shows them all.")
    schemes = _named(name) or _ending_in(name)
    matches = [scheme for scheme in schemes if issubclass(scheme, kind)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        names = " or ".join(sorted(match.full_name() for match in matches))
        raise OptionError(f"{name} could be {names}. Give more of the name.")
    if schemes:
        raise OptionError(f"{schemes[0].full_name()} is not a {kind.__name__}, as is needed here.")
    raise _not_found(name, kind)


def survey() -> Survey:
    """Import every built-in and every plugin that a name can reach."""
    schemes = []
    problems = _missing_folders()
    owners = {entry.path[-1]: entry for entry in built_in_entries()}
    reachable = list(built_in_entries())
    for entry in [*folder_entries(), *installed_entries()]:
        owner = owners.setdefault(readings(entry.path[-1] or "_")[0][-1], entry)
        if owner is entry:
            reachable.append(entry)
        else:
            problems.append(f"Cannot use {entry.origin}: it is shadowed by {owner.origin}.")
    for entry in reachable:
        try:
            schemes.append(entry.load())
        except PluginError as error:
            problems.append(str(error))
    return Survey(tuple(schemes), tuple(problems))


def all_schemes() -> list[type[Scheme]]:
    """Import every scheme, passing over those that are broken."""
    return list(survey().schemes)


def built_in_schemes(kind: type[SchemeT]) -> list[type[SchemeT]]:
    """Import every built-in of this kind, passing over those that are broken."""
    return _working(built_in_entries(), kind)


def _named(name: str) -> list[type[Scheme]]:
    paths = readings(name)
    if built_ins := _with_path(built_in_entries(), paths):
        return [entry.load() for entry in built_ins]
    # A plugin that supplies one of WEKA's classes also answers to WEKA's full name for it.
    wanted = weka_classes.named(name)
    paths += [paths[0][-1:]] * bool(wanted or name.startswith("weka."))
    for source in (folder_entries, installed_entries, defined_entries):
        if plugins := _with_path(source(), paths):
            return [plugins[0].load()]
    if wanted:
        raise _not_built(wanted[0])
    return []


def _ending_in(name: str) -> list[type[Scheme]]:
    """WEKA takes any ending of a full name, even `48`."""
    entries = (entry for entry in built_in_entries() if "".join(entry.path).endswith(fold(name)))
    return [scheme for scheme in _working(entries, Scheme) if scheme.full_name().endswith(name)]


def _with_path(entries: Iterable[Entry], paths: Sequence[tuple[str, ...]]) -> list[Entry]:
    return [entry for entry in entries if any(map(entry.is_named, paths))]


def _working(entries: Iterable[Entry], kind: type[SchemeT]) -> list[type[SchemeT]]:
    schemes = []
    for entry in entries:
        try:
            scheme = entry.load()
        except PluginError:
            continue
        if issubclass(scheme, kind):
            schemes.append(scheme)
    return schemes


def _not_built(known: weka_classes.WekaClass) -> OptionError:
    lack = f"{known.name} is a WEKA class that wekalike does not have."
    return OptionError(lack + f" {known.substitute} does the same job." * bool(known.substitute))


def _not_found(name: str, kind: type[Scheme]) -> OptionError:
    word = fold(name.rpartition(".")[2])
    near = []
    for entry in _by_likeness(word, [*built_in_entries(), *folder_entries(), *installed_entries()]):
        if entry in built_in_entries():
            near += [scheme.__name__ for scheme in _working([entry], kind)]
        else:  # A slip of the finger is no reason to run a plugin's code.
            near.append(entry.name)
    sentences = [f"There is no scheme named {name!r}."]
    sentences += [f"Did you mean {nearest}?" for nearest in near[:1]]
    sentences += ["It may be from one of WEKA's packages."] * (
        not near and name.startswith("weka.")
    )
    sentences += _missing_folders()
    sentences += ["`wekalike list` shows them all; --plugins DIR adds a folder of your own."]
    return UnknownSchemeError(" ".join(sentences))


def _by_likeness(word: str, entries: Sequence[Entry], cutoff: float = 0.65) -> list[Entry]:
    import difflib

    names = difflib.get_close_matches(word, {entry.path[-1] for entry in entries}, 3, cutoff)
    return [entry for name in names for entry in entries if entry.path[-1] == name]


def _missing_folders() -> list[str]:
    missing = (folder for folder in plugin_folders() if not folder.is_dir())
    return [f"{VARIABLE} names {folder}, which is not a folder." for folder in missing]
