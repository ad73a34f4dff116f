"""The plugin guide's classifier works in new processes and under scikit-learn."""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import wekalike
from tools.manual import blocks

START_METHODS = sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods()))
IN_NEW_PROCESSES = """
import multiprocessing, operator, sys
import numpy as np
import wekalike

if __name__ == "__main__":
    wekalike.set_plugin_folders(sys.argv[2:])
    iris, model = wekalike.load_dataset("iris"), wekalike.load_model("nested.model")
    results = [model.distribution(iris)]
    for method in sys.argv[1].split():
        with multiprocessing.get_context(method).Pool(1) as pool:
            results.append(pool.apply(model.distribution, [iris]))
            results.append(pool.apply(model.scheme.fit, [iris]).distribution(iris))
    np.save("results.npy", results)
"""


@pytest.fixture
def centroid_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    block = next(each for each in blocks("plugins.md") if each.file_name.endswith("centroid.py"))
    path = tmp_path / block.file_name
    path.parent.mkdir()
    path.write_text(block.text, encoding="utf-8")
    return path.parent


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
    Path("script.py").write_text(IN_NEW_PROCESSES, encoding="utf-8")
    methods = " ".join(START_METHODS)
    if source == "folder":
        subprocess.run(
            [sys.executable, "script.py", methods, centroid_folder], check=True, timeout=60
        )
    else:
        install(centroid_folder, "centroid", {"Centroid": "centroid:Centroid"})
        environment = os.environ | {"PYTHONPATH": str(centroid_folder)}
        subprocess.run(
            [sys.executable, "script.py", methods], env=environment, check=True, timeout=60
        )
    results = np.load("results.npy")
    assert len(results) == 1 + 2 * len(START_METHODS)
    assert (results == model.distribution(load("iris"))).all()


def test_a_plugin_tunes_under_grid_search(centroid_folder, load):
    from sklearn.model_selection import GridSearchCV

    from wekalike.sklearn import WekaClassifier

    wekalike.set_plugin_folders([centroid_folder])
    grid = {"scheme__sharpness": np.array([0.01, 5.0])}
    search = GridSearchCV(WekaClassifier("Centroid"), grid, cv=2, scoring="neg_log_loss")
    assert search.fit(*wekalike.to_numpy(load("iris"))).best_params_ == {"scheme__sharpness": 5}
