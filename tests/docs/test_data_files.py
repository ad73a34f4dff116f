import pytest

from tools.manual import follow
from wekalike.formats import arff_text, read_data


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return follow("data-files.md", tmp_path_factory.mktemp("page")).folder


def test_the_arff_example_is_canonical(folder):
    rows = (folder / "example.arff").read_text(encoding="utf-8").partition("@data")[2]
    assert arff_text(read_data(folder / "example.arff"), blank_line=False).endswith(rows)


def test_the_loaders_options_set_the_types(folder):
    written = (folder / "visits.arff").read_text(encoding="utf-8")
    assert written.endswith("paid {1,0}\n\n@data\n\n007,L,29.02.2024,1\n8,?,01.03.2024,0\n")


def test_converting_keeps_the_values(folder):
    first, last = (read_data(folder / name) for name in ("iris.arff", "iris.arff.gz"))
    assert first.cells.tolist() == last.cells.tolist()
