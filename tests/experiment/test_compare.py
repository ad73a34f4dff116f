import csv
import io
import itertools
import math
import re

import numpy as np
import pytest
from scipy import stats

import wekalike
from tools.programs import BUNDLED
from wekalike.experiment.comparison import ranks
from wekalike.formats import read_arff

SCHEMES = ["OneR", "J48 -M 3", "ZeroR", "Bagging -I 3 -W J48 -- -U"]
SMALL = "compare --runs 2 -x 3"
TABLE = """\
Percent_correct (higher is better): mean ± standard deviation over 2 runs of 5-fold cross-validation.

Data set                    OneR         J48 -M 3            ZeroR      (4) Bagging
-------------------------------------------------------------------------------------
iris               92.67 ±  3.44     94.67 ± 3.58     33.33 ± 0.00 *   93.67 ± 3.99
labor              72.73 ± 11.07     78.94 ± 9.36     64.85 ± 1.56     82.50 ± 8.35
glass              54.68 ±  6.52     65.22 ± 6.65 v   35.51 ± 0.96 *   66.35 ± 6.24 v
-------------------------------------------------------------------------------------
Wins/ties/losses            base            1/2/0            0/1/2            1/2/0
Mean rank                   3.00             1.67             4.00             1.33
Wilcoxon-Holm p             base           0.7500           0.7500           0.7500

v better, * worse than OneR (corrected paired t-test, alpha 0.05).
(4) is Bagging -I 3 -W J48 -- -U
The last row is Wilcoxon's test over the data sets, with Holm's correction.
"""  # noqa: E501


@pytest.fixture(scope="module")
def comparison():
    files = [BUNDLED / f"{name}.arff" for name in ("iris", "labor", "glass")]
    return wekalike.compare(SCHEMES, files, runs=2, folds=5)


def test_the_table_has_the_figures_and_marks_of_wekas_tester(comparison):
    assert str(comparison) == TABLE


def test_every_fold_has_wekas_scores(comparison, weka_results):
    expected = read_arff(io.BytesIO(weka_results.encode()), "results")
    assert comparison.results.header.names[:71] == expected.header.names
    scores = [*range(7, 55), 64, 65, *range(67, 71)]
    ours, theirs = comparison.results.values[:, scores], expected.values[:, scores]
    names = [expected.header.names[column] for column in scores]
    filled = [bool(re.search("precision|F_measure|atthews", name)) for name in names]
    np.testing.assert_allclose(np.where(filled & np.isnan(theirs), np.nan, ours), theirs, atol=1e-6)


def test_a_label_that_is_never_predicted_scores_0(comparison):
    """ZeroR names one of three equal classes: its F is 1/2, and that of the others 0."""
    assert comparison.view("f1")["iris", "ZeroR"].values.tolist() == pytest.approx([1 / 6] * 10)
    assert comparison.view("mcc")["iris", "ZeroR"].values.tolist() == [0] * 10
    for metric in ("f1", "mcc", "Weighted_avg_IR_precision", "Unweighted_macro_avg_F_measure"):
        assert "no value" not in str(comparison.view(metric))


@pytest.mark.parametrize("design", [{"folds": 4}, {"split": 80}])
@pytest.mark.parametrize("weight", [1, 100, 0.01])
def test_the_correction_counts_rows_whatever_they_weigh(load, design, weight):
    data = load("iris").with_weights(np.full(150, float(weight)))
    result = wekalike.compare(["DecisionStump", "IBk"], {"d": data}, runs=3, **design)
    gains = result["d", "IBk"].values - result["d", "DecisionStump"].values
    ratio = 1 / 3 if "folds" in design else 1 / 4
    t = gains.mean() / math.sqrt((1 / len(gains) + ratio) * gains.var(ddof=1))
    expected = 2 * stats.t.sf(t, len(gains) - 1)
    assert result["d", "IBk"].p_value == pytest.approx(expected, rel=1e-6, abs=0)
    training, test = result.results.values[:, 6 + ("folds" in design) :][:, :2].sum(axis=0)
    assert test / training == pytest.approx(ratio)


def test_names_that_read_the_same_are_refused(load):
    with pytest.raises(wekalike.OptionError, match="Two schemes are named '1'"):
        wekalike.compare({1: "OneR", "1": "ZeroR"}, load("iris"))


def test_the_base_is_the_first_whatever_the_names(load):
    result = wekalike.compare({3: "OneR", 1: "ZeroR"}, load("iris"), runs=1, folds=2)
    assert list(result.records) == ["1"]


def test_a_share_is_not_taken_for_a_percentage(load):
    with pytest.raises(wekalike.OptionError, match=r"0\.66 % of the rows"):
        wekalike.evaluate_split(wekalike.Classifier.from_spec("ZeroR"), load("iris"), 0.66)
    with pytest.raises(wekalike.OptionError, match="must be whole"):
        wekalike.compare("ZeroR", load("iris"), folds=2.5)


def test_the_numbers_in_python(comparison):
    entry = comparison["labor", "ZeroR"]
    assert (len(entry.values), entry.verdict, entry.rank) == (10, 0, 4)
    assert entry.p_value == pytest.approx(0.253, abs=1e-3)
    assert comparison.records["ZeroR"] == (0, 1, 2)
    assert comparison.mean_ranks["OneR"] == 3
    assert comparison.to_pandas().shape == (120, 80)
    with pytest.raises(KeyError, match="the data sets are"):
        comparison["wine", "OneR"]


def test_less_error_is_a_win(comparison):
    errors = comparison.view("error")
    assert errors.records == comparison.records
    assert errors.mean_ranks == comparison.mean_ranks
    assert comparison.view(base="ZeroR", alpha=1e-9).records["OneR"] == (1, 2, 0)


def test_a_measure_that_only_some_schemes_have(comparison):
    sizes = comparison.view("measureTreeSize", base=2)
    assert sizes["iris", "J48 -M 3"].mean > 3
    assert math.isnan(sizes["iris", "OneR"].mean)
    assert "OneR on iris: 10 of 10 folds have no value." in str(sizes)


def test_csv_markdown_and_latex(comparison):
    rows = list(csv.DictReader(io.StringIO(comparison.format("csv"))))
    assert float(rows[9]["mean"]) == comparison["glass", "J48 -M 3"].mean
    assert [rows[9][key] for key in ("mark", "wins", "ties", "losses")] == ["v", "1", "2", "0"]
    assert "| glass | 54.68 ± 6.52 | 65.22 ± 6.65 v |" in comparison.format("markdown")
    assert r"65.22 $\pm$ 6.65 & $\circ$ & 35.51" in comparison.format("latex")


@pytest.mark.parametrize(
    ("layout", "name", "shown"),
    [
        ("csv", "=1+1", "'=1+1"),
        ("markdown", "<b>|[a](http://x)", r"\<b\>\|\[a\](http\://x)"),
        ("latex", r"[\input{a}%&", r"{[}\textbackslash{}input\{a\}\%\&"),
        ("text", "a\x1b[2J\nb", r"a\x1b[2J\nb"),
    ],
)
def test_names_stay_text(load, layout, name, shown):
    schemes, data = {name: "ZeroR", "b": "OneR"}, {name: load("weather.nominal")}
    text = wekalike.compare(schemes, data, runs=1, folds=2).format(layout)
    assert text.count(shown) >= 2
    assert name not in text.replace(shown, "")


def test_a_failure_stays_in_its_cell(cli, plugins):
    result = cli(f'--plugins plugins {SMALL} -t iris.arff cpu.arff J48 REPTree "Mishap -E 100"')
    assert result.status == 1
    iris, cpu = (line.split() for line in result.out.splitlines()[4:6])
    assert (iris.count("failed"), cpu.count("failed")) == (1, 2)
    assert cpu[1] == "(Root_mean_squared_error)"
    assert "J48 failed on cpu: J48 cannot handle the numeric class" in result.out
    assert "failed on iris: ZeroDivisionError: a slip in the plugin" in result.out
    assert result.err.startswith("wekalike: warning: J48 is not run on cpu: J48 cannot handle")
    assert "3 of 6 cells have no result" in result.err


def test_threads_change_nothing(cli):
    line = f'{SMALL} -t iris.arff -t vote.arff J48 "RandomForest -I 3" --metric rmse --format csv'
    assert cli(f"--threads 1 {line}").out == cli(f"--threads 4 {line}").out


def test_toml_is_the_command_line_in_a_file(cli, tmp_path):
    expected = cli("compare -t iris.arff --split 70 --runs 3 --base OneR --format csv J48 OneR")
    (tmp_path / "study").mkdir()
    (tmp_path / "study/study.toml").write_text(
        'data = ["../iris.arff"]\nschemes = ["J48", "OneR"]\nfolds = 5\nruns = 3\nbase = 2\n'
        'class = "last"\nout = "results"\nformat = "csv"\nreport = false\n',
        encoding="utf-8-sig",
    )
    assert cli("compare study/study.toml --split 70") == expected
    assert (tmp_path / "study/results/results.csv").exists()
    assert not (tmp_path / "study/results/report.html").exists()


def test_files_of_one_name_go_by_their_paths(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "data.arff").write_bytes((BUNDLED / "iris.arff").read_bytes())
    result = wekalike.compare("ZeroR", tmp_path.glob("*/data.arff"), runs=1, folds=2)
    assert sorted(result.datasets) == [str(tmp_path / f"{name}/data.arff") for name in "ab"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("J48", "Name the data sets"),
        ("-t iris.arff", "Name the schemes"),
        ("-t iris.arff J48 -M 3", "go in quotes"),
        ("-t iris.arff J84", "no scheme named 'J84'"),
        ('-t iris.arff J48 "J48 -M 2"', "J48 and J48 -M 2 are the same scheme"),
        ("-t iris.arff -t iris.arff J48", "Two data sets are named"),
        ("-t iris.arff -t absent.arff J48", "no file absent.arff"),
        ("-t iris.arff J48 --metric acuracy", "Did you mean accuracy"),
        ("-t cpu.arff ZeroR --metric auc", "does not apply"),
        ("-t iris.arff J48 --base 2", "from 1 to 1"),
        ("-t iris.arff J48 --alpha 5", "between 0 and 1"),
        ("-t iris.arff J48 --runs 0", "at least 1"),
        ("-t iris.arff J48 --runs 2000000000", "GB of memory"),
        ("-t iris.arff J48 -x 1", "at least 2"),
        ("-t iris.arff J48 -x 5 --split 60", "either folds or a split"),
        ("-t iris.arff J48 --split 0.66", "such as 66"),
        ("-t iris.arff J48 --format xml", "must be one of"),
        ("-t iris.arff J48 -c kind", "iris: -c"),
        ("-t 'none*.arff' J48", "No file matches none*.arff"),
        ("-t iris.arff a=J48 a=OneR", "Two schemes are named 'a'"),
        ("-t vote.arff J48 --positive whig", "vote: The positive label 'whig' is not"),
        ("-t iris.arff J48 --group firm", "iris: "),
        ("-t iris.arff J48 --group petalwidth --split 60", "needs folds"),
        ("-t iris.arff J48 --time petalwidth --runs 2", "only one"),
        ("-t iris.arff J48 --figure-format png", "needs a folder"),
        ("-t iris.arff J48 --figures f --figure-format gif", "pdf, svg, png"),
        ("-t iris.arff J48 --figures iris.arff", "is a file"),
        ("--positive yes", "Name the data"),
        ("", "holds no comparison"),
    ],
)
def test_mistakes_are_refused_before_any_work(cli, tmp_path, words, message):
    result = cli(f"compare --out results {words}")
    assert result.status != 0
    assert message in result.err
    assert not (tmp_path / "results").exists()


def test_ranks_and_their_tests():
    assert ranks.rank([0.3, 0.1 + 0.2, 0.1, 5]) == [2.5, 2.5, 1, 4]
    table = np.array([ranks.rank(row) for row in [[1, 2, 3], [1, 1, 2], [2, 1, 3], [1, 3, 2]] * 8])
    assert ranks.friedman_p_value(table) == pytest.approx(stats.friedmanchisquare(*table.T).pvalue)
    for schemes in (2, 4, 20):
        width = stats.studentized_range.ppf(0.95, schemes, np.inf) / math.sqrt(2)
        expected = width * math.sqrt(schemes * (schemes + 1) / (6 * 14))
        assert ranks.critical_difference(schemes, 14, 0.05) == pytest.approx(expected)
    assert ranks.alike_groups([1, 1.5, 2.4, 2.45, 4], 1) == [range(2), range(1, 4)]


@pytest.mark.parametrize(("wins", "losses"), [(1, 0), (4, 0), (5, 0), (18, 7)])
def test_friedmans_test_of_two_schemes_is_the_sign_test(wins, losses):
    table = np.array([[1, 2]] * wins + [[2, 1]] * losses + [[1.5, 1.5]])
    assert ranks.friedman_p_value(table) == pytest.approx(
        stats.binomtest(wins, wins + losses).pvalue
    )


def test_friedmans_test_on_a_small_table_counts_the_orders(monkeypatch):
    table = np.array([[1, 2, 3], [1.5, 1.5, 3], [2, 1, 3], [1, 3, 2]])
    tables = np.array(list(itertools.product(*map(itertools.permutations, table))))
    expected = np.mean(tables.sum(axis=1).var(axis=1) >= table.sum(axis=0).var() - 1e-9)
    assert ranks.friedman_p_value(table) == pytest.approx(expected)
    monkeypatch.setattr(ranks, "_MOST_SUMS", 0)
    assert ranks.friedman_p_value(table) == ranks.friedman_p_value(table)
    assert ranks.friedman_p_value(table) == pytest.approx(expected, abs=0.005)
