import pytest

TEXTS = "@relation {0}\n@attribute {1} string\n@attribute {1}{1} real\n@data\n{2}"


def rows_of(result):
    return result.out.partition("@data\n")[2].split("\n")


def test_summary(cli, tmp_path):
    (tmp_path / "t.arff").write_text(
        "@relation r\n@attribute 'a rather long attribute name' real\n@attribute b {x,y}\n@data\n"
        "-0,x\n{0 -0}\n{}\n{0 0.5,1 y}\n{0 3e9}\n{0 ?}\n{1 ?}\n{0 2}\n"
    )
    assert cli("Instances t.arff").out.splitlines()[1:] == [
        "Num Instances:  8",
        "Num Attributes: 2",
        "",
        "     Name                      Type  Nom  Int Real     Missing      Unique  Dist",
        "1 a rather long attribute n  Num   0%  63%  25%     1 / 13%     4 / 50%     5 ",
        "2 b                          Nom  88%   0%   0%     1 / 13%     1 / 13%     2 ",
        "",
    ]


def test_large_counts_are_printed_whole(cli, tmp_path):
    (tmp_path / "t.arff").write_text("@relation r\n@attribute a real\n@data\n" + "?\n" * 123_456)
    assert "123456 /100%" in cli("Instances t.arff").out


def test_append_joins_the_strings_of_both(cli, tmp_path):
    (tmp_path / "a.arff").write_text(TEXTS.format("a", "s", "x,1\ny,0,{2}\n"))
    (tmp_path / "b.arff").write_text(TEXTS.format("b", "s", "{0 z}\n{0 x,1 3}\n?,4\n"))
    expected = ["", "x,1", "y,0,{2}", "{0 z}", "{0 x,1 3}", "?,4", ""]
    assert rows_of(cli("Instances append a.arff b.arff")) == expected


def test_merge_keeps_the_form_of_the_first_and_the_weights(cli, tmp_path):
    (tmp_path / "a.arff").write_text(TEXTS.format("a", "s", "x,1,{2}\n{0 y}\n"))
    (tmp_path / "b.arff").write_text(TEXTS.format("b", "t", "{0 p}\nq,5\n"))
    result = cli("Instances merge a.arff b.arff")
    assert result.out.startswith("@relation a_b\n")
    assert rows_of(result) == ["x,1,p,0,{2}", "{0 y,2 q,3 5}", ""]
    (tmp_path / "b.arff").write_text(TEXTS.format("b", "t", "p,1,{3}\nq,5\n"))
    assert "different weights" in cli("Instances merge a.arff b.arff").err


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("append iris.arff glass.arff", "5 != 10"),
        ("merge iris.arff glass.arff", "150"),
        ("merge iris.arff iris.arff", "sepallength"),
        ("randomize iris.arff 1", "seed"),
        ("apend iris.arff iris.arff", "Did you mean append?"),
        ("headers iris.arff", "headers A B"),
    ],
)
def test_refusals(cli, words, fault):
    result = cli(f"Instances {words}")
    assert (result.status != 0, result.out) == (True, "")
    assert fault in result.err
