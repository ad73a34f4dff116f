import sys
import textwrap

import pytest

from wekalike.discovery import dropins

PLUGIN = '''
    import numpy as np
    from wekalike.plugin import Classifier, Floats, Model

    class Guess(Model):
        chances: Floats

        def distribution(self, data):
            return np.tile(self.chances, (len(data), 1))

    class {name}(Classifier):
        """{summary}"""

        def train(self, data):
            return Guess(chances=np.full(data.header.outputs, 1 / data.header.outputs))
'''


@pytest.fixture(autouse=True)
def _forget_plugins():
    yield
    dropins.set_plugin_folders([])
    for name in [name for name in sys.modules if name.startswith(f"{dropins.__name__}.")]:
        del sys.modules[name]


@pytest.fixture
def write_plugin():
    """Write a small working classifier to a file."""

    def write(path, name, summary="Guesses."):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(PLUGIN).format(name=name, summary=summary))

    return write


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a folder on the path, with the metadata that pip would write for these entry points."""
    known = set(sys.modules)
    folders = []

    def install_package(folder, package, entry_points):
        metadata = folder / f"{package.replace('-', '_')}-1.0.dist-info"
        metadata.mkdir(parents=True)
        (metadata / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n")
        lines = [f"{name} = {target}" for name, target in entry_points.items()]
        (metadata / "entry_points.txt").write_text("\n".join(["[wekalike.schemes]", *lines]))
        monkeypatch.syspath_prepend(folder)
        folders.append(str(folder))

    yield install_package
    for name in set(sys.modules) - known:
        if (getattr(sys.modules[name], "__file__", None) or "").startswith(tuple(folders)):
            del sys.modules[name]
