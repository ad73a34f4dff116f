"""What holds for the whole manual. Each page with examples has a test module of its own."""

import re
from pathlib import Path

import pytest

from tools import write_missing_classes
from tools.manual import PAGES, blocks, commands, page_text
from tools.write_reference import PAGE, reference_text


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if page.name not in page_text("README.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_with_examples_has_a_test_that_follows_it(page):
    test = Path(__file__).with_name(f"test_{page.stem.lower().replace('-', '_')}.py")
    if any(block.language == "python" or any(commands(block)) for block in blocks(page.name)):
        assert f'follow("{page.name}"' in test.read_text(encoding="utf-8")
    assert "\n    wekalike " not in page_text(page.name), "Only fenced commands are run."


def test_the_page_of_missing_classes_is_current():
    written = write_missing_classes.PAGE.read_text(encoding="utf-8")
    assert written == write_missing_classes.page_text(), "run tools.write_missing_classes"


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference_text(), "run tools.write_reference"
