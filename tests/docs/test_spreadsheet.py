import re

from tools.manual import follow


def test_the_guide_leads_to_predictions(tmp_path):
    results = follow("spreadsheet.md", tmp_path)
    explained = results.printed_by("explain")
    ranked = re.findall(r"^(\S+(?: visit)?) +-?\d\.\d+ ", explained, re.MULTILINE)
    assert set(ranked[:2]) == {"Last visit", "Notes"}
    assert (tmp_path / "predictions.csv").read_text().splitlines()[1].startswith("1,N0000,")
