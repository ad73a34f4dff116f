import numpy as np
import pytest

import wekalike
from wekalike.terminal import text_columns

WORDS = ("asked about an invoice", "wants to cancel the plan")


@pytest.fixture
def export(tmp_path):
    """Every fourth customer leaves, pays $10 more, and says so."""
    lines = ["Customer ID,Joined,Fee,Plan,Calls,Left,Notes"]
    for row in range(80):
        left = int(row % 4 == 0)
        plan, calls = "<b>" if row % 2 else "basic", "" if row < 8 else row % 3
        fields = (f"C{row}", f"2024-{row % 12 + 1:02}-15", f"${20 + 10 * left}.50", plan, calls)
        lines.append(",".join(map(str, (*fields, left, f"{WORDS[left]} {row}"))))
    (tmp_path / "export.csv").write_text("\n".join(lines) + "\n")
    return tmp_path / "export.csv"


def test_types_gaps_roles_and_distributions(export):
    description = wekalike.describe(export, "Left")
    roles = [column.role for column in description.columns]
    assert roles == ["id", "date", "numeric", "", "", "", "text"]
    assert (description.classes.names, description.classes.sizes.tolist()) == (["0", "1"], [60, 20])
    assert description["Fee"].medians == ["20.5", "30.5"]
    assert description["Plan"].bins == [("basic", [20, 20]), ("<b>", [40, 0])]
    assert (description["Calls"].missing, description["Calls"].distinct) == (8, 3)
    assert description["Calls"].bins[-1] == ("(missing)", [6, 2])
    assert description["Joined"].values.startswith("2024-01-15 to 2024-12-15")
    assert ('has "about"', [60, 0]) in description["Notes"].bins
    assert description["Customer ID"].bins == ()


@pytest.mark.usefixtures("export")
def test_the_command_prints_roles_that_another_command_takes(cli, tmp_path):
    result = cli("describe export.csv -c Left --ignore Plan --html page.html")
    assert (result.status, result.err) == (0, "")
    assert "8 (10 %)" in result.out
    [roles] = [line for line in result.out.splitlines() if line.startswith("Roles: ")]
    assert "--ignore Plan" in roles
    compared = cli(f"compare -t export.csv -c Left --runs 1 J48 {roles.removeprefix('Roles: ')}")
    assert "100.00 ± 0.00" in compared.out
    page = (tmp_path / "page.html").read_text()
    assert ("&lt;b&gt;" in page, "<script" in page, "cancel" in page) == (True, False, True)


@pytest.mark.usefixtures("export")
def test_notes_are_not_taken_for_the_class(cli):
    out = cli("describe export.csv").out
    assert "Name one with -c" in out
    assert "all rows" in out


@pytest.mark.usefixtures("export")
def test_the_page_never_replaces_the_data(cli, tmp_path):
    assert cli("describe export.csv --html export.csv").status == 2
    assert (tmp_path / "export.csv").read_text().startswith("Customer ID")


def test_ambiguous_dates_are_described_with_their_cure(cli, tmp_path):
    rows = "".join(
        f"0{row % 9 + 1}/0{row % 7 + 1}/2024,${row},{'ab'[row % 2]}\n" for row in range(40)
    )
    (tmp_path / "a.csv").write_text(f"Seen,Fee,Kind\n{rows}")
    result = cli("describe a.csv")
    assert result.status == 0
    assert "dd/MM/yyyy" in result.out
    assert "--numeric Fee" in result.out


@pytest.mark.parametrize("name", ["cpu", "labor", "soybean", "glass"])
def test_every_row_is_in_one_bin_and_the_text_fits(load, monkeypatch, name):
    description = wekalike.describe(load(name))
    for column in description.columns:
        counts = np.sum([counts for _, counts in column.bins], axis=0)
        assert counts.tolist() == description.classes.sizes.tolist()
    monkeypatch.setenv("COLUMNS", "70")
    assert max(map(text_columns, str(description).splitlines())) <= 70


@pytest.mark.parametrize(
    "values",
    [
        [],
        [np.nan],
        [5.0] * 30,
        [np.inf, -np.inf, *range(30)],
        1e9 + np.arange(30) * 1e-6,
        [0.0] * 2000 + list(range(15)),
        [1e308, -1e308, *range(30)],
        [np.inf, -np.inf],
    ],
)
def test_odd_numbers(values):
    header = wekalike.Header("odd", (wekalike.Attribute("x"), wekalike.Attribute("y")))
    description = wekalike.describe(wekalike.Dataset(header, np.column_stack([values, values])))
    bins = description["x"].bins
    assert len(dict(bins)) == len(bins)
    assert sum(sum(counts) for _, counts in bins) == len(values) * (description["x"].distinct > 0)
    assert "odd" in str(description)
    assert "odd" in description._repr_html_()


def test_a_frame(export):
    frame = pytest.importorskip("pandas").read_csv(export)
    assert wekalike.describe(frame, "Left")["Fee"].medians == ["20.5", "30.5"]
