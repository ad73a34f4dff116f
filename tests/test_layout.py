"""The import contract for kernels, which import-linter cannot read."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
IMPORTED = re.compile(r"^\s*(?:from|c?import)\s+(wekalike[\w.]*)", re.MULTILINE)
PUBLIC = ("wekalike_plugins", "wekalike.plugin", "wekalike.native", "wekalike.java.random")


def imports(folder):
    sources = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".pyx", ".pxd")]
    assert sources
    return {(path.name, name) for path in sources for name in IMPORTED.findall(path.read_text())}


def test_plugin_kernels_use_the_public_api_alone():
    assert {found for found in imports("plugins") if not found[1].startswith(PUBLIC)} == set()


def test_core_kernels_use_no_plugin():
    assert {found for found in imports("wekalike") if "wekalike_plugins" in found[1]} == set()


@pytest.mark.parametrize("folder", ["wekalike", "plugins"])
def test_each_stub_has_its_source(folder):
    stubs = list((ROOT / folder).rglob("*.pyi"))
    assert stubs
    has_source = [
        stub.with_suffix(".pyx").exists() or stub.with_suffix(".py").exists() for stub in stubs
    ]
    assert all(has_source)
