"""The pages on the code name only what is there."""

import functools
import re
import tomllib

import pytest

from tools.manual import ROOT, page_text

PLUGINS = ROOT / "plugins" / "wekalike_plugins"
CORE = ROOT / "wekalike"
FOLDERS = [
    ROOT,
    CORE,
    CORE / "native",
    PLUGINS.parent,
    PLUGINS,
    PLUGINS / "classifiers/trees/_growth",
]
PAGES = ["architecture.md", "fast-trees.md"]

pytestmark = pytest.mark.source


def quoted(text, pattern):
    return set(re.findall(rf"`({pattern})`", text))


def first_column(heading):
    section = page_text("architecture.md").partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)


@functools.cache
def words_in_source():
    paths = (path for folder in (CORE, PLUGINS) for path in folder.rglob("*"))
    sources = (path for path in paths if path.suffix in (".py", ".pyx", ".pxd"))
    return set(re.findall(r"\w+", " ".join(path.read_text(encoding="utf-8") for path in sources)))


@pytest.mark.parametrize("page", PAGES)
def test_every_path_exists(page):
    paths = quoted(page_text(page), r"[\w/]+(?:/|\.(?:py|pyx|pxd|h|toml))")
    assert len(paths) > 10
    assert {path for path in paths if not any((each / path).exists() for each in FOLDERS)} == set()


@pytest.mark.parametrize("page", PAGES)
def test_every_name_occurs_in_the_source(page):
    names = set(re.findall(r"\w+", " ".join(quoted(page_text(page), r"\w+(?:\.members)?"))))
    assert names
    assert names - words_in_source() == set()


@pytest.mark.parametrize(
    ("heading", "folder"),
    [("Where shared code lives", PLUGINS / "common"), ("Writing a kernel", CORE / "native")],
)
def test_the_listed_modules_exist(heading, folder):
    listed = quoted(" ".join(first_column(heading)), r"\w+")
    assert listed
    assert listed - {path.stem for path in folder.iterdir()} == set()


def test_the_layers_are_those_of_the_contract():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"][1:]  # after __main__
    contract = re.findall(r"(?:wekalike\.)?(\w+)", " ".join(layers))
    assert re.findall(r"`(\w+)[/.`]", " ".join(first_column("Layers"))) == contract
