import io

import pytest

from wekalike.cli.subcommands import SUBCOMMANDS


def test_bare_help_has_examples_and_commands(cli):
    result = cli("")
    assert result.status == 0
    assert "-W Bagging -- MLP" in result.out
    assert "predict" in result.out


@pytest.mark.parametrize("line", ["Bagging -h", "-W Bagging --help", "help Bagging"])
def test_a_schemes_help_has_its_options_and_the_general_ones(cli, line):
    text = " ".join(cli(line).out.split())
    assert "-P N Size of each bag" in text
    assert "[default 100; at least 1 and at most 100]" in text
    assert "-split-percentage X" in text


def test_list_shows_every_family(cli):
    result = cli("list")
    assert (result.status, result.err) == (0, "")
    assert "weka.classifiers.trees\n" in result.out
    assert "  Bagging " in result.out
    assert "  PairedTTester " in result.out


def test_weka_run_offers_a_menu(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("2\n"))
    result = cli("weka.Run Discretize -i iris.arff")
    assert "\t1) weka.filters.supervised.attribute.Discretize\n" in result.out
    assert "@relation iris-weka.filters.unsupervised.attribute.Discretize" in result.out


@pytest.mark.parametrize("name", [*SUBCOMMANDS, "plugin new", "study metatree"])
def test_a_subcommands_help_has_the_layout_of_a_schemes(cli, name):
    result = cli(f"{name} -h")
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith(f"wekalike {name} ")
    assert result.out.endswith(cli("J48 -h").out.rpartition("\n\n")[2])


@pytest.mark.parametrize("name", ["predict", "distill", "plugin check", "exec", "J48"])
def test_every_way_to_ask_for_help_gives_the_same(cli, name):
    lines = [f"{name} -help", f"{name} --help", f"help {name}"]
    assert {cli(line) for line in lines} == {cli(f"{name} -h")}


def test_help_may_follow_other_words(cli):
    assert cli("distill -t iris.arff -h") == cli("distill -h")


@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("J48", "-s N Seed of the folds or the split. [default 1]"),
        ("distill", "-x N Folds of the cross-validation. [default 10; at least 2]"),
        ("compare", "-x, --folds N Folds of each cross-validation. [default 10; at least 2]"),
    ],
)
def test_defaults_bounds_and_roles_are_shown_alike(cli, name, entry):
    text = " ".join(cli(f"{name} -h").out.split())
    assert entry in text
    assert "Roles of columns: --id COLUMNS" in text
