import re

import pytest

import wekalike
from tools.manual import follow, page_text


def test_the_page_learns_from_an_export(tmp_path):
    results = follow("roles.md", tmp_path)
    assert (tmp_path / "fewer.csv").read_text(encoding="utf-8").startswith("Notes,Left\n")
    assert list(results.names["model"].predict_labels(results.names["frame"][:2])) == ["yes", "no"]


@pytest.mark.parametrize("number", ["1200.5", "-5", "0.05"])
def test_numbers_are_read_as_the_table_says(tmp_path, number):
    (row,) = re.findall(rf"^\| (.*) \| {number} \|$", page_text("roles.md"), re.MULTILINE)
    for written in re.findall("`(.*?)`", row):
        (tmp_path / "a.csv").write_text(f'Fee,Left\n"{written}",yes\n', encoding="utf-8")
        data = wekalike.read_training_data(tmp_path / "a.csv", roles=wekalike.Roles(numeric="Fee"))
        assert data.column(0).tolist() == [float(number)]
