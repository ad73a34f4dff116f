"""Every name of the plugin API is documented, and is used."""

import re
from pathlib import Path

import pytest

from tools.write_plugin_api import PAGE, api_text, meaning, submodules
from wekalike import plugin

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "plugins.md").read_text(encoding="utf-8")
EXAMPLES = [Path(__file__).with_name("test_kinds.py"), ROOT / "tests/roles/test_encoding.py"]


def test_the_guide_explains_every_name_of_the_main_namespace():
    listed = set(re.findall(r"`(\w+)[`(]", GUIDE.partition("\n## Reference")[2]))
    assert set(plugin.__all__) - listed == set()


@pytest.mark.parametrize("module", submodules(), ids=lambda module: module.__name__)
def test_every_name_of_a_submodule_has_a_docstring(module):
    assert [name for name in module.__all__ if not meaning(module, name)] == []


@pytest.mark.source
def test_every_name_of_a_submodule_has_a_user():
    sources = [*(ROOT / "plugins").rglob("*.py*"), *EXAMPLES]
    texts = (path.read_text(encoding="utf-8") for path in sources if path.suffix != ".pyc")
    used = set(re.findall(r"\w+", " ".join([GUIDE, *texts])))
    assert {name for module in submodules() for name in module.__all__} - used == set()


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == api_text(), "run tools.write_plugin_api"
