import functools
import os
import shlex
import sys

import pytest

from tools.programs import BUNDLED, run_wekalike
from wekalike.discovery import dropins
from wekalike.formats import read_data
from wekalike.java.calendar import reread_local_zone
from wekalike.parallel import set_threads


def pytest_configure(config):
    config.addinivalue_line("markers", "posix: needs what Windows lacks, such as signals or sh")
    config.addinivalue_line("markers", "source: reads the source, which a wheel does not install")
    # WEKA's output was recorded in UTC, and no test may depend on the user's own settings.
    os.environ["TZ"] = "UTC"
    reread_local_zone()
    for name in ("WEKALIKE_PLUGINS", "WEKALIKE_THREADS", "COLUMNS"):
        os.environ.pop(name, None)


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")
    if item.get_closest_marker("source") and not (item.config.rootpath / "wekalike").is_dir():
        pytest.skip("needs a checkout")


@pytest.fixture(autouse=True)
def _default_threads():
    yield
    set_threads(None)


@pytest.fixture
def cli(tmp_path):
    """Run a command line in `tmp_path`, after copying there the bundled sets that it names."""

    def run(line):
        if sys.platform == "win32" and isinstance(line, str):
            line = line.replace(str(tmp_path) + os.sep, str(tmp_path) + "/")
            line = line.replace(str(tmp_path), tmp_path.as_posix())
        words = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
        for path in BUNDLED.glob("*.arff"):
            if any(path.name in word for word in words) and not (tmp_path / path.name).exists():
                (tmp_path / path.name).write_bytes(path.read_bytes())
        return run_wekalike(words, tmp_path)

    return run


@pytest.fixture(scope="session")
def load():
    """A bundled data set by name, with its last attribute as the class."""
    return functools.cache(lambda name: read_data(BUNDLED / f"{name}.arff").with_class(-1))


@pytest.fixture
def forget_plugins():
    """Afterwards, drop the plugin folders and what was imported from them."""
    yield
    dropins.set_plugin_folders([])
    for name in [name for name in sys.modules if name.startswith(f"{dropins.__name__}.")]:
        del sys.modules[name]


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
