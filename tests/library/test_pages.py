"""Runs the code on docs/python.md and docs/plugins.md."""

import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

import wekalike
from wekalike.discovery.sources import ENTRY_POINT_GROUP

DOCS = Path(__file__).parents[2] / "docs"

IN_NEW_PROCESSES = """
import multiprocessing, operator, sys
import numpy as np
import wekalike

if __name__ == "__main__":
    wekalike.set_plugin_folders(sys.argv[1:])
    iris, model = wekalike.load_dataset("iris"), wekalike.load_model("nested.model")
    results = [model.distribution(iris)]
    for method in ("fork", "spawn"):
        with multiprocessing.get_context(method).Pool(1) as pool:
            results.append(pool.apply(model.distribution, [iris]))
            results.append(pool.apply(model.scheme.fit, [iris]).distribution(iris))
    np.save("results.npy", results)
"""


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def commands(page):
    return [shlex.split(line) for block in blocks(page, "sh") for line in block.splitlines()]


@pytest.fixture
def centroid_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_plugins").mkdir()
    (tmp_path / "my_plugins/centroid.py").write_text(blocks("plugins.md", "python")[0])
    (tmp_path / "my_plugins/rotations.py").write_text(blocks("plugins.md", "python")[1])
    return tmp_path / "my_plugins"


def test_the_python_page(tmp_path, monkeypatch, capsys, cli):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks("python.md", "python"):
        exec(block, names)
    assert "J48 pruned tree" in capsys.readouterr().out
    for _, *words in commands("python.md"):
        assert cli(words).status == 0
    rows = re.findall(r"^\| (?:Any|Nominal|Per) .*", (DOCS / "python.md").read_text(), re.MULTILINE)
    members = re.findall(r"`([\w.]+)`", "".join(rows))
    assert len(members) > 20
    assert all(eval(f"result.{member}", names) is not None for member in members)


def test_the_tutorial(centroid_folder, cli, install):
    printed = ""
    for program, *words in commands("plugins.md"):
        if program == "python":
            exec(words[-1], {})
        elif program == "pip":
            project = Path(words[-1]).resolve()
            settings = tomllib.loads((project / "pyproject.toml").read_text())["project"]
            install(project / "src", settings["name"], settings["entry-points"][ENTRY_POINT_GROUP])
        else:
            done = cli(words)
            assert (done.status, done.err) == (0, ""), done.out
            printed += done.out
    assert blocks("plugins.md", "toml")[0] in (project / "pyproject.toml").read_text()
    assert "How fast trust falls" in printed
    assert "Centroid passes." in printed
    assert "Rotations passes." in printed
    assert "Bagging with 20 iterations and base learner\n\nNearestMean -G 2.0" in printed
    listed = re.findall(r"^\| ([a-z ]+) \|", (DOCS / "plugins.md").read_text(), re.MULTILINE)
    assert listed == [outcome.check for outcome in wekalike.check_scheme("ZeroR").outcomes]


@pytest.mark.parametrize("source", ["folder", "entry point"])
def test_a_plugins_model_reloads_and_pickles_in_new_processes(
    centroid_folder, install, load, source
):
    # It is always saved from the folder, so the file must not depend on where the plugin was.
    wekalike.set_plugin_folders([centroid_folder])
    scheme = wekalike.Classifier.from_spec("Bagging -I 2 -W Bagging -- -I 2 -W Centroid -- -G 3")
    model = scheme.fit(load("iris"))
    wekalike.save_model(model, "nested.model")
    wekalike.set_plugin_folders([])
    Path("script.py").write_text(IN_NEW_PROCESSES)
    if source == "folder":
        subprocess.run([sys.executable, "script.py", centroid_folder], check=True, timeout=60)
    else:
        install(centroid_folder, "centroid", {"Centroid": "centroid:Centroid"})
        environment = os.environ | {"PYTHONPATH": str(centroid_folder)}
        subprocess.run([sys.executable, "script.py"], env=environment, check=True, timeout=60)
    results = np.load("results.npy")
    assert len(results) == 5
    assert (results == model.distribution(load("iris"))).all()


def test_a_plugin_tunes_under_grid_search(centroid_folder, load):
    from sklearn.model_selection import GridSearchCV

    from wekalike.sklearn import WekaClassifier

    wekalike.set_plugin_folders([centroid_folder])
    grid = {"scheme__sharpness": np.array([0.01, 5.0])}
    search = GridSearchCV(WekaClassifier("Centroid"), grid, cv=2, scoring="neg_log_loss")
    assert search.fit(*wekalike.to_numpy(load("iris"))).best_params_ == {"scheme__sharpness": 5}
