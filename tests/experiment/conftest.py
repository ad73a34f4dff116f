import gzip
from pathlib import Path

import pytest

from tools.programs import BUNDLED
from wekalike.discovery.dropins import set_plugin_folders

DATA = Path(__file__).parent / "data"

MISHAP = '''
import os
import signal
from pathlib import Path
from typing import Annotated

from wekalike.plugin import Classifier, Option


class Mishap(Classifier):
    """OneR, unless the environment asks for the death of one process at one of its fits."""

    error_at: Annotated[int, Option("-E", "Raise an error on this many rows.")] = -1

    def train(self, data):
        if len(data) == self.error_at:
            raise ZeroDivisionError("a slip in the plugin")
        FITS.append(None)
        if len(FITS) == int(os.environ.get("DIE_AT_FIT", 0)):
            try:
                Path(__file__).with_name("died").touch(exist_ok=False)
            except FileExistsError:
                pass
            else:
                os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return Classifier.from_spec("OneR").fit(data).model


FITS = []
'''


@pytest.fixture(autouse=True)
def on_threads(monkeypatch):
    """Tests watch the runs from inside, whatever the number of cores."""
    monkeypatch.setattr("wekalike.experiment.processes.FEWEST_CORES", 10**6)


@pytest.fixture
def plugins(tmp_path):
    """A folder with the scheme `Mishap`."""
    folder = tmp_path / "plugins"
    folder.mkdir()
    (folder / "mishap.py").write_text(MISHAP)
    set_plugin_folders(folder)
    yield folder
    set_plugin_folders([])


@pytest.fixture
def saved_setup(tmp_path):
    """A setup that WEKA wrote, beside its data: OneR, J48, ZeroR and Bagging on three sets."""
    for name in ("iris", "labor", "glass"):
        (tmp_path / f"{name}.arff").write_bytes((BUNDLED / f"{name}.arff").read_bytes())
    (tmp_path / "setup.xml").write_bytes((DATA / "four-schemes.xml").read_bytes())
    return tmp_path / "setup.xml"


@pytest.fixture(scope="session")
def weka_results():
    """What WEKA's Experiment wrote for `saved_setup`."""
    return gzip.decompress((DATA / "four-schemes.arff.gz").read_bytes()).decode()
