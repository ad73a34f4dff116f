import re
import tomllib

import pytest

import wekalike
from tools.manual import blocks, follow, page_text
from wekalike.discovery.sources import ENTRY_POINT_GROUP
from wekalike.plugin import Handles
from wekalike.scaffold import PluginKind, write_plugin

pytestmark = pytest.mark.usefixtures("forget_plugins")


def test_the_guide_leads_to_working_plugins(tmp_path, tmp_path_factory, install):
    # A twin of the package that the page makes stands in for its `pip install`.
    twin = write_plugin("NearestMean", PluginKind.CLASSIFIER, tmp_path_factory.mktemp("twin"))
    settings = (twin.folder / "pyproject.toml").read_text(encoding="utf-8")
    project = tomllib.loads(settings)["project"]
    install(twin.folder / "src", project["name"], project["entry-points"][ENTRY_POINT_GROUP])

    results = follow("plugins.md", tmp_path)
    assert [line for line, output in results.outputs.items() if output.err] == []
    for name in ("Centroid", "AddDistance", "Rotations", "NearestMean"):
        assert results.printed_by(f"check {name}").endswith(f"{name} passes.\n")
    bagged = results.printed_by("-l bagged.model")
    assert "Bagging with 20 iterations and base learner\n\nCentroid -G 2.0" in bagged
    assert results.names["result"].correct == 139
    assert (
        next(block.text for block in blocks("plugins.md") if block.language == "toml") in settings
    )
    assert (tmp_path / "wekalike-nearest-mean/src/wekalike_nearest_mean/nearest_mean.py").exists()


def test_the_table_of_checks_is_complete():
    listed = re.findall(r"^\| ([a-z ]+) \| [A-Z]", page_text("plugins.md"), re.MULTILINE)
    for scheme, expected in [("ZeroR", listed), ("Normalize", listed[:-3])]:
        assert [outcome.check for outcome in wekalike.check_scheme(scheme).outcomes] == expected


def test_every_flag_of_handles_is_named():
    assert [
        name for name in Handles.__members__ if f"`{name}`" not in page_text("plugins.md")
    ] == []
