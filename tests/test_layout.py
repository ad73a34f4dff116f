"""The import contracts that import-linter cannot state, or cannot read in kernels."""

import pkgutil
import re
import tomllib
from pathlib import Path

import pytest

from wekalike.scheme.kind import built_in_kinds

ROOT = Path(__file__).parent.parent
PLUGINS = "wekalike_plugins"
IMPORTED = re.compile(
    r"^\s*(?:from\s+(wekalike[\w.]*)\s+c?import\s+(\([^)]*\)|.*)|c?import\s+(wekalike[\w.]*))",
    re.MULTILINE,
)
PUBLIC = (PLUGINS, "wekalike.plugin", "wekalike.native", "wekalike.java.random")

pytestmark = pytest.mark.source


def imports(root, package):
    """Pairs of a source file's module and a name that it imports, both in full."""
    sources = [
        path for path in (root / package).rglob("*") if path.suffix in (".py", ".pyx", ".pxd")
    ]
    for path in sources:
        module = ".".join(path.relative_to(root).with_suffix("").parts)
        for source, names, whole in IMPORTED.findall(path.read_text(encoding="utf-8")):
            for name in re.findall(r"(\w+)(?: as \w+)?", names.partition("#")[0]) or [""]:
                yield module, whole or f"{source}.{name}"


def family(name):
    parts = name.split(".")
    return ".".join(parts[1:3]) if parts[1] == "classifiers" else parts[1]


def is_private(name):
    return any(part.startswith("_") for part in name.split("."))


IN_CORE = list(imports(ROOT, "wekalike"))
IN_PLUGINS = list(imports(ROOT / "plugins", PLUGINS))
ACROSS_FAMILIES = [
    (module, name)
    for module, name in IN_PLUGINS
    if name.startswith(PLUGINS) and family(name) != family(module)
]


def test_plugins_and_their_kernels_use_the_public_api_alone():
    assert IN_PLUGINS
    assert [pair for pair in IN_PLUGINS if not pair[1].startswith(PUBLIC)] == []


def test_no_family_imports_what_is_private_to_another():
    assert [pair for pair in ACROSS_FAMILIES if is_private(pair[1])] == []


def test_the_core_imports_nothing_private_of_a_plugin():
    assert IN_CORE
    assert [pair for pair in IN_CORE if pair[1].startswith(PLUGINS) and is_private(pair[1])] == []


def test_every_module_of_the_core_is_in_a_layer():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    layered = re.findall(r"wekalike\.(\w+)", " ".join(settings["contracts"][0]["layers"]))
    namespaces = [
        kind.namespace for kind in built_in_kinds()
    ]  # They are generated, and import `lookup`.
    modules = {module.name for module in pkgutil.iter_modules([ROOT / "wekalike"])}
    assert modules - {*layered, *namespaces} == set()


@pytest.mark.parametrize("folder", ["wekalike", "plugins"])
def test_each_stub_has_its_source(folder):
    stubs = list((ROOT / folder).rglob("*.pyi"))
    assert stubs
    has_source = [
        stub.with_suffix(".pyx").exists() or stub.with_suffix(".py").exists() for stub in stubs
    ]
    assert all(has_source)
