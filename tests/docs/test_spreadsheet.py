import csv

from tools.manual import follow


def test_the_guide_leads_to_predictions(tmp_path):
    follow("spreadsheet.md", tmp_path)
    with (tmp_path / "predictions.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [row["Member"] for row in rows] == [f"N000{number}" for number in range(5)]
    assert rows[1]["predicted"] == "0"  # The model's own threshold gave 1.
