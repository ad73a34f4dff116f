"""A kept run is served only to the code that made it."""

import importlib
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import wekalike
from wekalike.classifiers import ScikitLearn
from wekalike.discovery import import_log
from wekalike.discovery.registry import built_in_schemes
from wekalike.experiment import grid, source_code
from wekalike.experiment.fingerprints import scheme_code, scheme_fingerprint

pytestmark = pytest.mark.filterwarnings("ignore:.*other data, options or code")

CONSTANT = """
import numpy as np
from wekalike.plugin import Classifier, Model
{top}

class Fixed(Model):
    label: int

    def distribution(self, data):
        return np.eye(2)[np.full(len(data), self.label)]

class Constant(Classifier):
    def train(self, data):
        {inside}
        return Fixed(label=LABEL)
"""
DATA = wekalike.Dataset(
    wekalike.Header("d", (wekalike.Attribute("x"), wekalike.Attribute.nominal("y", ["a", "b"]))),
    np.array([[0.0, 0]] * 6 + [[1.0, 1]] * 2),
)
FIRST_LABEL, SECOND_LABEL = 75, 25


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    time.sleep(0.02)  # A file that is imported at once cannot be told from one edited after.


@pytest.fixture
def accuracy(tmp_path, monkeypatch):
    """Compares in one folder, and counts the runs that it computes."""

    def run(scheme="Constant"):
        result = wekalike.compare(
            {"m": scheme}, DATA, runs=1, folds=2, out=tmp_path / "out", report=False
        )
        assert result.failures == {}
        return result["d", "m"].mean

    def counted(task):
        run.computed += 1
        return run_task(task)

    run.computed, run_task = 0, grid.run_task
    monkeypatch.setattr(grid, "run_task", counted)
    return run


@pytest.fixture
def library(tmp_path, monkeypatch):
    """A folder on Python's own path."""
    (folder := tmp_path / "library").mkdir()
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(import_log, "_first_sought", {})
    yield folder
    for name in ("own_label", "own_scheme"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("top", "inside", "helper"),
    [
        ("from ._label import LABEL", "", "_label.py"),
        ("", "from . import _label; LABEL = _label.LABEL", "_label.py"),
        ("", "from ._parts.deep import LABEL", "_parts/deep.py"),
        ("from ._between import LABEL", "", "_label.py"),
    ],
)
def test_an_edited_helper_is_imported_and_run_again(accuracy, plugins, top, inside, helper):
    write(plugins / "constant.py", CONSTANT.format(top=top, inside=inside))
    (plugins / "_between.py").write_text("from ._label import LABEL")
    write(plugins / helper, "LABEL = 0")
    assert (accuracy(), accuracy(), accuracy.computed) == (FIRST_LABEL, FIRST_LABEL, 1)
    (plugins / "mishap.py").write_text("# Another plugin is of no concern.")
    assert (accuracy(), accuracy.computed) == (FIRST_LABEL, 1)
    before = (plugins / helper).stat()
    (plugins / helper).write_text("LABEL = 1")
    os.utime(plugins / helper, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert accuracy() == SECOND_LABEL


def test_an_object_from_before_an_edit_leaves_no_results_for_the_new_code(accuracy, plugins):
    write(plugins / "constant.py", CONSTANT.format(top="LABEL = 0", inside=""))
    old = wekalike.Classifier.from_spec("Constant")
    write(plugins / "constant.py", CONSTANT.format(top="LABEL = 1", inside=""))
    assert [accuracy(old), accuracy(), accuracy(old)] == [FIRST_LABEL, SECOND_LABEL, FIRST_LABEL]


def test_a_plugin_that_another_calls_by_name_counts(accuracy, plugins):
    write(plugins / "constant.py", CONSTANT.format(top="LABEL = 0", inside=""))
    write(
        plugins / "caller.py",
        "from wekalike.plugin import Classifier\nclass Caller(Classifier):\n"
        "    def train(self, data): return Classifier.from_spec('Constant').fit(data).model",
    )
    assert accuracy("Caller") == FIRST_LABEL
    write(plugins / "constant.py", CONSTANT.format(top="LABEL = 1", inside=""))
    assert accuracy("Bagging -I 1 -W Caller") == accuracy("Caller") == SECOND_LABEL


def test_another_folder_brings_its_own_helper(accuracy, tmp_path, plugins):
    for label, expected in enumerate([FIRST_LABEL, SECOND_LABEL]):
        folder = tmp_path / f"folder{label}"
        write(folder / "constant.py", CONSTANT.format(top="from ._label import LABEL", inside=""))
        write(folder / "_label.py", f"LABEL = {label}")
        wekalike.set_plugin_folders(folder)
        assert accuracy() == expected


def test_a_module_edited_after_its_import_matches_nothing(accuracy, plugins, library):
    write(plugins / "constant.py", CONSTANT.format(top="", inside="from own_label import LABEL"))
    write(library / "own_label.py", "LABEL = 0")
    assert (accuracy(), accuracy(), accuracy.computed) == (FIRST_LABEL, FIRST_LABEL, 1)
    write(library / "own_label.py", "LABEL = 1")
    assert accuracy() == FIRST_LABEL
    del sys.modules["own_label"]  # as in a new process
    assert accuracy() == SECOND_LABEL


def test_a_module_imported_and_edited_before_wekalike_is_noticed(tmp_path):
    (tmp_path / "early.py").write_text("LABEL = 0")
    program = (
        "import early, json, pathlib, time; path = pathlib.Path('early.py'); time.sleep(0.05)\n"
        "path.write_text('LABEL = 1'); time.sleep(0.05)\n"
        "from wekalike.discovery.import_log import changed_since_import as changed\n"
        "print(changed('early', path), changed('json', pathlib.Path(json.__file__)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed == "True False\n" or sys.platform != "linux"


def test_a_scheme_from_a_module_is_kept_until_it_is_reloaded(accuracy, library):
    write(library / "own_scheme.py", CONSTANT.format(top="LABEL = 0", inside=""))
    module = importlib.import_module("own_scheme")
    assert (accuracy(module.Constant()), accuracy(module.Constant())) == (FIRST_LABEL,) * 2
    assert accuracy.computed == 1
    write(library / "own_scheme.py", CONSTANT.format(top="LABEL = 1", inside=""))
    assert accuracy(importlib.reload(module).Constant()) == SECOND_LABEL


def test_code_that_is_loaded_by_a_computed_name_is_always_run(accuracy, plugins):
    inside = "LABEL = importlib.import_module('._la' + 'bel', __package__).LABEL"
    write(plugins / "constant.py", CONSTANT.format(top="import importlib", inside=inside))
    write(plugins / "_label.py", "LABEL = 0")
    assert (accuracy(), accuracy(), accuracy.computed) == (FIRST_LABEL, FIRST_LABEL, 2)


def test_an_own_estimator_is_always_run(accuracy):
    dummy = pytest.importorskip("sklearn.dummy")

    def estimator(label):
        class Own(dummy.DummyClassifier):
            def predict(self, rows):
                return np.full(len(rows), self.classes_[label])

            def predict_proba(self, rows):
                return np.eye(2)[np.full(len(rows), label)]

        return ScikitLearn(estimator=Own())

    assert (accuracy(estimator(0)), accuracy(estimator(1))) == (FIRST_LABEL, SECOND_LABEL)


def test_a_library_counts_by_its_version(monkeypatch):
    library = pytest.importorskip("sklearn")
    before = scheme_fingerprint(ScikitLearn(), "d")
    assert scheme_fingerprint(ScikitLearn(), "d") == before
    monkeypatch.setattr(library, "__version__", "99")
    assert scheme_fingerprint(ScikitLearn(), "d") != before


def test_an_upgrade_runs_everything_again(accuracy, monkeypatch):
    accuracy("ZeroR")
    monkeypatch.setattr(wekalike, "__version__", "99")
    assert (accuracy("ZeroR"), accuracy("ZeroR"), accuracy.computed) == (FIRST_LABEL,) * 2 + (2,)


def test_wekalikes_own_source_counts(tmp_path, monkeypatch):
    copy = tmp_path / "errors.py"
    shutil.copy(Path(wekalike.errors.__file__), copy)
    monkeypatch.setattr(source_code, "_OWN_PACKAGES", ["wekalike"])
    monkeypatch.setattr(wekalike, "__path__", [str(tmp_path)])
    uncached = source_code.own_code.__wrapped__
    assert uncached() != uncached()  # The file is newer than this process's import.
    monkeypatch.setattr(import_log, "STARTED", time.time() + 100)
    before = uncached()
    assert uncached() == before
    copy.write_text("# edited")
    assert uncached() != before


def test_every_built_in_can_be_kept():
    for kind in built_in_schemes(wekalike.Classifier):
        assert scheme_code(kind(), "d").is_complete, kind
