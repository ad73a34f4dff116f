import functools
import os
import shlex
import sys

import pytest

from tools.programs import BUNDLED, run_wekalike
from wekalike.formats import read_data
from wekalike.java.calendar import reread_local_zone
from wekalike.parallel import set_threads


def pytest_configure(config):
    config.addinivalue_line("markers", "posix: needs what Windows lacks, such as signals or sh")
    # WEKA's output was recorded in UTC, and no test may depend on the user's own settings.
    os.environ["TZ"] = "UTC"
    reread_local_zone()
    for name in ("WEKALIKE_PLUGINS", "WEKALIKE_THREADS", "COLUMNS"):
        os.environ.pop(name, None)


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("needs POSIX")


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
