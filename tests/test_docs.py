"""The README's commands run, links lead somewhere, and generated pages are current."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tools import write_missing_classes
from tools.programs import BUNDLED
from tools.write_reference import PAGE, reference_text

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
README = PAGES[0].read_text(encoding="utf-8")


def blocks(language, page=README):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_the_readmes_commands_run(cli, tmp_path):
    shutil.copytree(BUNDLED, tmp_path / "arff_data")
    for line in "".join(blocks("sh")).splitlines():
        result = cli(shlex.split(line)[1:])
        assert (result.status, "warning" in result.err) == (0, False), f"{line}: {result.err}"


def test_the_readmes_code_runs():
    names = {}
    exec(blocks("python")[0], names)
    assert 0.7 < names["result"].accuracy < 0.8


@pytest.mark.parametrize("name", ["command-line.md", "model-files.md"])
def test_a_pages_commands_run(cli, tmp_path, name):
    assert cli("CSVSaver -i iris.arff -o data.csv").status == 0
    assert cli("AddID -i iris.arff -N id -o numbered.arff").status == 0
    assert cli("CSVSaver -i numbered.arff -o new.csv").status == 0
    for copy in ("data", "train", "test"):
        shutil.copy(BUNDLED / "iris.arff", tmp_path / f"{copy}.arff")
    text = (ROOT / "docs" / name).read_text(encoding="utf-8")
    lines = re.findall(r"^    wekalike ([^|\n]*)", text, re.MULTILINE)
    assert lines
    for line in lines:
        result = cli(shlex.split(line, comments=True))
        assert result.status == 0, f"{line}: {result.err}"


def test_the_spreadsheet_guide_leads_to_predictions(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "spreadsheet.md").read_text(encoding="utf-8")
    exec(blocks("python", page)[0], {})
    results = [cli(shlex.split(line)[1:]) for line in "".join(blocks("sh", page)).splitlines()]
    assert [result.err for result in results if result.status] == []
    ranked = re.findall(r"^(\S+(?: visit)?) +-?\d\.\d+ ", results[4].out, re.MULTILINE)
    assert set(ranked[:2]) == {"Last visit", "Notes"}
    assert (tmp_path / "predictions.csv").read_text().splitlines()[1].startswith("1,N0000,")


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if page.name not in README] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_page_of_missing_classes_is_current():
    written = write_missing_classes.PAGE.read_text(encoding="utf-8")
    assert written == write_missing_classes.page_text(), "run tools.write_missing_classes"


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference_text(), "run tools.write_reference"
