import runpy
import tomllib

import pytest

from tools.programs import run_wekalike
from wekalike.discovery.sources import ENTRY_POINT_GROUP
from wekalike.scaffold import PluginKind


@pytest.mark.parametrize(
    ("kind", "in_bagging"),
    [
        ("classifier", "-W MyKNN2"),
        ("meta", "-W MyKNN2 -- -I 2 -W NaiveBayes"),
        ("filter", "-W FilteredClassifier -- -F MyKNN2 -W NaiveBayes"),
    ],
)
def test_a_new_plugin_works_with_no_edit(cli, install, tmp_path, kind, in_bagging):
    written = cli(f"plugin new myKNN2 --kind {kind}")
    assert "pip install -e ./wekalike-my-knn2\n" in written.out
    project = tmp_path / "wekalike-my-knn2"
    settings = tomllib.loads((project / "pyproject.toml").read_text())["project"]
    install(project / "src", settings["name"], settings["entry-points"][ENTRY_POINT_GROUP])

    own_tests = runpy.run_path(str(project / "tests/test_my_knn2.py"))
    assert len([test() for name, test in own_tests.items() if name.startswith("test_")]) == 2
    bagged = cli(f"Bagging -t labor.arff -x 2 -I 2 {in_bagging}")
    assert (bagged.status, bagged.err) == (0, "")


@pytest.mark.parametrize("kind", [kind.value for kind in PluginKind])
def test_the_suggested_commands_work_in_an_empty_folder(cli, tmp_path, kind):
    get_data, use = cli(f"plugin new Mine --kind {kind}").out.split("  wekalike ")[-2:]
    for line in (get_data, f"--plugins wekalike-mine/src/wekalike_mine {use}"):
        done = run_wekalike(line.split(), tmp_path)
        assert done.status == 0, done.err


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("../Out", "cannot be a scheme's name"),
        ("3NN", "cannot be a scheme's name"),
        ("zero_r", "A built-in scheme is named ZeroR"),
        ("MLP", "A built-in scheme is named MLP"),
        ("Model", "The plugin API uses"),
        ("Plugins", "The plugin API uses"),
        ("Lambda", "Python reserves"),
    ],
)
def test_a_name_that_could_not_work_is_refused(cli, tmp_path, name, message):
    done = cli(["plugin", "new", name])
    assert done.status != 0
    assert message in done.err
    assert not list(tmp_path.iterdir())


def test_an_existing_package_is_left_alone(cli, tmp_path):
    cli("plugin new Mine")
    source = tmp_path / "wekalike-mine/src/wekalike_mine/mine.py"
    source.write_text("my work")
    assert "exists already" in cli("plugin new Mine").err
    assert source.read_text() == "my work"
