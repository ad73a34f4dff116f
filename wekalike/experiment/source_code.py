"""Digests of the code that a scheme runs: wekalike's, a plugin's, and all that a plugin imports."""

import ast
import functools
import hashlib
import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder
from pathlib import Path

import wekalike
from wekalike.discovery import dropins, import_log
from wekalike.discovery.sources import PluginError, folder_entries, installed_entries, is_superseded
from wekalike.scheme.base import Scheme
from wekalike.scheme.names import BUILT_IN_PACKAGE, fold

_OWN_PACKAGES = ("wekalike", BUILT_IN_PACKAGE)
_EXACT_LIBRARIES = ("numpy", "scipy")  # Built-ins give the same bits with every version of these.
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_LOADS_CODE = {"exec", "eval", "__import__"}
_LOADS_MODULES = {"import_module", "spec_from_file_location", "run_path", "run_module", "CDLL"}


@dataclass
class Code:
    """Digests, by the name of what they cover."""

    sources: dict[str, str] = field(default_factory=dict)
    """The same on every machine that has the same code."""
    binaries: dict[str, str] = field(default_factory=dict)
    is_complete: bool = True
    """False if the results depend on something that no digest covers."""


@dataclass
class _References:
    """What a module's text refers to, at any depth: an import in a function counts too."""

    modules: list[str] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    loads_code: bool = False


def file_digest(path: Path) -> str:
    if not path.is_file():
        return "absent"
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@functools.cache
def own_code() -> tuple[str, str]:
    """Digests of wekalike's Python files and of its kernels, as this process imported them."""
    sources, binaries = hashlib.sha256(), hashlib.sha256()
    for package in _OWN_PACKAGES:
        root = Path(importlib.import_module(package).__path__[0])
        for path in sorted(root.rglob("*"), key=Path.as_posix):
            is_binary = path.name.endswith(tuple(EXTENSION_SUFFIXES))
            if is_binary or path.suffix == ".py":
                is_replaced = import_log.changed_since(import_log.STARTED, path)
                content = unique_digest() if is_replaced else file_digest(path)
                (binaries if is_binary else sources).update(content.encode())
    return sources.hexdigest(), binaries.hexdigest()


def own_version() -> str:
    """The version with a digest, since a checkout changes while its version stays."""
    return f"{wekalike.__version__} (source {own_code()[0][:12]})"


def add_class(code: Code, scheme: type[Scheme]) -> None:
    """Add a scheme's module, those of its bases, and what they import."""
    for owner in scheme.__mro__:
        if _is_own(owner.__module__):
            if owner.__module__.startswith(BUILT_IN_PACKAGE):
                for library in _libraries_of_built_in(owner.__module__):
                    _add_module(code, library, is_plugin=False)
        elif not _is_standard(owner.__module__.partition(".")[0]):
            # A class made in a function, or before a reload, is not what its file defines.
            code.is_complete &= not is_superseded(owner)
            _add_module(code, owner.__module__, is_plugin=True)
        elif issubclass(owner, Scheme):  # Made by `exec` or `types.new_class`.
            code.is_complete = False


@functools.cache
def _libraries_of_built_in(name: str) -> list[str]:
    source = Path(str(sys.modules[name].__file__)).read_bytes()
    imported = _references(source, name.rpartition(".")[0]).modules
    packages = {module.partition(".")[0] for module in imported}
    return sorted(packages.difference(_EXACT_LIBRARIES))


def _add_module(code: Code, name: str, *, is_plugin: bool) -> None:
    """A library counts by its version. A plugin, and any other module, counts by its text."""
    package = name.partition(".")[0]
    if name in code.sources or _is_own(name) or _is_standard(package):
        return
    if name == "__main__":  # Its classes may read any variable of the script or notebook.
        code.is_complete = False
        return
    by_text = is_plugin or _is_drop_in(name) or code.sources.get(package, "").startswith("text")
    if not by_text and (version := _library_version(package)):
        code.sources[package] = f"version {version}"
        return
    if (spec := _find(name)) is None:
        # Most are names in `from module import name`. A module without a file shows nothing.
        code.is_complete &= name not in sys.modules
        return
    code.sources[name] = "text"
    if parent := name.rpartition(".")[0]:
        _add_module(code, parent, is_plugin=True)
    if spec.has_location:
        _add_file(code, name, Path(str(spec.origin)), spec.submodule_search_locations is not None)
    else:
        code.is_complete &= spec.submodule_search_locations is not None


def _add_file(code: Code, name: str, path: Path, is_package: bool) -> None:
    if not path.is_file():
        code.is_complete = False
        return
    content = dropins.imported_source(path)
    if content is None:
        content = path.read_bytes()
        if import_log.changed_since_import(name, path):
            code.sources[name] += f" {unique_digest()}"
    digest = hashlib.sha256(content).hexdigest()
    if path.suffix != ".py":
        code.binaries[name] = digest
        return
    code.sources[name] += f" {digest}"
    references = _references(content, name if is_package else name.rpartition(".")[0])
    code.is_complete &= not references.loads_code
    for module in references.modules:
        _add_module(code, module, is_plugin=False)
        if b"sys.path" in content and _find(module.partition(".")[0]) is None:
            code.is_complete = False  # It will be found on a path that is added later.
    for entry in [*folder_entries(), *installed_entries()]:
        if entry.path[-1] in references.words:  # As in `Classifier.from_spec("Other")`.
            try:
                add_class(code, entry.load())
            except PluginError:
                continue


@functools.lru_cache(maxsize=256)
def _references(source: bytes, package: str) -> _References:
    found = _References()
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):  # Whatever imports it will fail, and say so.
        return found
    prose = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        match node:
            case ast.Import(aliases):
                found.modules += [alias.name for alias in aliases]
            case ast.ImportFrom():
                found.modules += _imported_from(node, package)
            case ast.Constant(str(text)) if id(node) not in prose:
                found.words.update(map(fold, re.findall(r"\w+", text)))
            case ast.Name(word) if word in _LOADS_CODE | _LOADS_MODULES:
                found.loads_code = True
            case ast.Attribute(attr=word) if word in _LOADS_MODULES:
                found.loads_code = True
    # `from wekalike.classifiers import Other` names a plugin too.
    found.words.update(fold(each.rpartition(".")[2]) for each in found.modules if _is_own(each))
    return found


def _imported_from(node: ast.ImportFrom, package: str) -> Iterator[str]:
    try:
        module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
    except ImportError:
        return
    yield module
    yield from (f"{module}.{alias.name}" for alias in node.names)


def _find(name: str) -> ModuleSpec | None:
    """Where a module is or would be imported from. Unlike `find_spec`, this runs no package."""
    if name in sys.modules:
        return getattr(sys.modules[name], "__spec__", None)
    parent, _, last = name.rpartition(".")
    if not parent:
        return importlib.util.find_spec(name)
    folders = getattr(sys.modules.get(parent), "__path__", None)
    if folders is None and (above := _find(parent)):
        folders = above.submodule_search_locations
    return PathFinder.find_spec(last, list(folders)) if folders else None


def _library_version(package: str) -> str | None:
    spec = _find(package)
    if spec is None or not _LIBRARY_FOLDERS.intersection(Path(spec.origin or "").parts):
        return None
    try:
        version = getattr(importlib.import_module(package), "__version__", None)
    except Exception:  # The scheme may never import it.
        return "broken"
    return None if version is None else str(version)


def _is_standard(package: str) -> bool:
    return package in sys.stdlib_module_names and package != "__main__"


def _is_drop_in(name: str) -> bool:
    return name.startswith(f"{dropins.__name__}.")


def _is_own(name: str) -> bool:
    return name.partition(".")[0] in _OWN_PACKAGES and not _is_drop_in(name)


def unique_digest() -> str:
    """In place of a digest, so that nothing matches."""
    return os.urandom(16).hex()
