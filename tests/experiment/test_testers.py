import math
from pathlib import Path

import pytest
from scipy import stats

from tools.result_tables import without_clock_columns
from wekalike.experiment.paired import mean_and_deviation, paired_test

# What WEKA printed for each of these command lines, on `weka_results`.
RECORDED = (Path(__file__).parent / "data/testers.txt").read_text().split("\n#### ")[1:]
KEYS = "-t results.arff -D 1 -R 2 -G 3 -c 4"


@pytest.fixture
def results(tmp_path):
    def write(*rows):
        header = "@relation r\n@attribute set string\n@attribute run numeric\n"
        header += "@attribute scheme string\n@attribute score numeric\n@data\n"
        (tmp_path / "results.arff").write_text(header + "\n".join(rows))

    return write


@pytest.mark.parametrize("entry", RECORDED, ids=lambda entry: entry.partition("\n")[0][16:])
def test_prints_what_weka_printed(cli, tmp_path, weka_results, entry):
    (tmp_path / "results.arff").write_text(weka_results)
    line, _, expected = entry.partition("\n")
    # WEKA takes the one option for the other, and drops -s beside -r.
    line = line.replace("-count-width 1", "-stddev-prec 1").replace("-r -s", "-r")
    assert without_clock_columns(cli(line).out) == expected


def test_the_plain_test_is_students():
    base, other = [1.0, 2.5, 3.0, 4.5, math.nan], [1.5, 2.0, 4.5, 6.0, 1.0]
    test = paired_test(base, other)
    assert test.pairs == 4
    assert test.p_value == pytest.approx(stats.ttest_rel(base[:4], other[:4]).pvalue)
    assert paired_test(base, other, overlap=1 / 9).p_value > test.p_value


def test_differences_without_spread():
    assert paired_test([1, 2], [1, 2]).verdict(0.05) == 0
    assert paired_test([1, 2], [2, 3]).verdict(0.05) == 1
    assert all(map(math.isnan, mean_and_deviation([])))


def test_unequal_result_sets_are_left_blank_with_a_warning(cli, results):
    results("d,1,a,1", "d,2,a,2", "d,1,b,5")
    result = cli(f"PairedTTester {KEYS} -b 1 -n -csv")
    assert "d,1.50,'',''" in result.out
    assert "On d the result sets have 2, 1 rows" in result.err


@pytest.mark.parametrize(
    ("layout", "name", "safe"),
    [
        ("-html", "<script>", "&lt;script&gt;"),
        ("-html -r", "<script>", "&lt;script&gt;"),
        ("-L", "a&b#$", r"a\&b\#\$"),
        ("-csv", "=cmd()", "'=cmd()'"),
        ("-csv -r", "=cmd()", "'=cmd()'"),
        ("-gnuplot -V", "`id`", r"\140id\140"),
    ],
)
def test_names_stay_text(cli, results, layout, name, safe):
    results(*(f"{name},{run},{scheme},{run}" for scheme in (name, "b") for run in (1, 2)))
    out = cli(f"PairedTTester {KEYS} -b 1 -n {layout}").out
    assert safe in out
    assert name not in out.replace(safe, "")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-t results.arff", "needs -c"),
        ("-t results.arff -c 9", "-c: '9' is out of range"),
        ("-t results.arff -c 1 -R 2", "not numeric"),
        ("-t results.arff -c 4", "'score' has missing values"),
        (f"{KEYS} -b 3", "there are 2 result sets"),
        (f"{KEYS} -csv -L", "only one of"),
        (f"{KEYS} -result-matrix Tabular", "no result matrix named"),
    ],
)
def test_refusals(cli, results, options, message):
    results("d,1,a,1", "d,1,b,?")
    result = cli(f"weka.Run .PairedCorrectedTTester {options}")
    assert result.status != 0
    assert message in result.err
    assert result.out == ""


def test_the_settings_of_a_layout_are_obeyed(cli, results):
    results("d,1,a,1", "d,2,a,2")
    settings = "-show-stddev -stddev-prec 3 -mean-width 9 -stddev-width 7 -count-width 8"
    table = cli(f'PairedTTester {KEYS} -n -result-matrix "ResultMatrixPlainText {settings}"').out
    assert f"{'(1)':25}{'(2)':>8}   {'1.50':>9}({'0.707':>7})" in table


def test_the_ranking_and_the_wins_together(cli, results):
    results("d,1,a,1", "d,2,a,2", "d,1,b,5", "d,2,b,7")
    ranking, wins, both = (
        cli(f"PairedTTester {KEYS} -n {asked}").out for asked in ("-r", "-s", "-r -s")
    )
    assert both == ranking + wins
