import pytest

from wekalike.errors import OptionError, WekalikeWarning
from wekalike.formats import set_default_header_line

ROWS = "".join(f"{row},{'pq'[row % 2]},{'ab'[row > 9]}\n" for row in range(1, 21))


@pytest.fixture(autouse=True)
def no_default_line():
    yield
    set_default_header_line(None)


@pytest.mark.parametrize(
    "content",
    [
        "5,3,yes\n6,2,no\n",
        "5.1;red\n6,0;blue\n",
        "?,red\n2,blue\n",
        "7,,\n1,2,3\n",
        "0,Ann\n1,Bob\n",
        "0,1,yes\n1,0,no\n1,1,yes\n",
        "1,1,a\n2,3,b\n",
        "sunny,hot,no\nsunny,mild,yes\nrainy,hot,no\n",
        "4\n5\n",
        "2020-01-01,red\n2020-01-02,blue\n",
    ],
)
def test_a_first_line_that_could_be_data_is_refused(read, refusal, content):
    message = refusal(content, "data.csv")
    assert "line 1:" in message
    assert "--header-line 0" in message
    data = read(content, "data.csv", header_line=0)
    assert (len(data), data.header.names[0]) == (content.count("\n"), "att1")


@pytest.mark.parametrize(
    ("content", "line", "names"),
    [
        ("land,2019\nx,1\n", 1, ("land", "2019")),
        ("Title,,\nland,2019,2020\nx,1,2\n", 2, ("land", "2019", "2020")),
        ("# saved today, by me\na,b\n1,2\n", 2, ("a", "b")),
        ("Survey\nsex,town\nf,Oslo\n", 2, ("sex", "town")),
    ],
)
def test_the_line_that_a_refusal_names_settles_it(read, refusal, content, line, names):
    assert f"--header-line {line}" in refusal(content, "data.csv")
    data = read(content, "data.csv", header_line=line)
    assert (data.header.names, len(data)) == (names, 1)


def test_whatever_stands_above_a_chosen_line_is_passed_over(read):
    assert read('"open; quote\n1,2,3\na;b\n1;2\n', "data.csv", header_line=3).values.shape == (1, 2)


def test_a_chosen_line_must_hold_names(read, refusal):
    assert "no names on line 2" in refusal("a,b\n\n1,2\n", "data.csv", header_line=2)
    assert "no names on line 9" in refusal("a,b\n1,2\n", "data.csv", header_line=9)
    with pytest.raises(OptionError, match="-1"):
        read("a\n1\n", "data.csv", header_line=-1)


def test_skipped_lines_are_named(read):
    with pytest.warns(WekalikeWarning, match="Skipping lines 1 to 3 as titles.* line 4"):
        assert len(read("Trial\n\nby Ann\na,b\n1,2\n", "data.csv")) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("text\nhello\nhi, you\nyes, sir\nno, sir\n", "one column"),
        (",,label\nr1,s1,a\nr2,s2,b\nr3,s3,a\n", "have no name"),
    ],
)
def test_a_header_is_not_skipped_as_a_title(refusal, content, cause):
    assert cause in refusal(content, "data.csv")


def test_names_that_the_training_data_has_are_in_no_doubt(read):
    header = read("2019,2020\n1,2\n", "data.csv", header_line=1).header
    assert read("2020,2019\n3,4\n", "data.csv", like=header).values.tolist() == [[3, 4]]


def test_the_flag_holds_for_every_command(cli, tmp_path):
    (tmp_path / "rows.csv").write_text(ROWS)
    (tmp_path / "named.csv").write_text("x,g,kind\n" + ROWS)
    (tmp_path / "new.csv").write_text("2,p\n15,q\n")
    assert cli("J48 -t rows.csv").status == 1
    report = cli("J48 -t rows.csv -T rows.csv --header-line 0").out
    assert report.count("Total Number of Instances               20") == 2
    assert cli("--header-line=0 CSVLoader rows.csv").out == cli("CSVLoader rows.csv -H").out
    assert cli("CSVLoader rows.csv -H --header-line 1").status == 2
    assert cli("J48 -t rows.csv --header-line none").status == 2
    cli("J48 -t named.csv -no-cv -d m.model")
    lines = cli("predict m.model new.csv --header-line 0").out.splitlines()
    assert [line[:3] for line in lines[1:]] == ["1,a", "2,b"]
