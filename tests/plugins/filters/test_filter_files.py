"""A fitted filter is saved with -d, and applied later with -l."""

import pytest

import wekalike
from wekalike.filters import Standardize


@pytest.mark.parametrize("named", ["supervised.attribute.Discretize", ""])
def test_a_saved_filter_gives_what_a_second_batch_gets(cli, named):
    assert cli("RemoveRange -R 1-100 -i iris.arff -o new.csv").status == 0
    fitting = "supervised.attribute.Discretize -c last -i iris.arff -o first.arff"
    second_batch = cli(f"{fitting} -b -r new.csv -d bins.model").out
    assert cli(f"{named} -l bins.model -i new.csv").out == second_batch != ""


def test_a_bare_d_is_still_wekas_switch(cli):
    assert cli("Normalize -d -i iris.arff").out == cli("Normalize -i iris.arff -d").out != ""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Standardize -l scale.model -i iris.arff", "holds a Normalize model"),
        ("Normalize -l scale.model -S 2 -i iris.arff", "keeps its own options"),
        ("Normalize -l scale.model -i iris.arff -o scale.model", "input of this run"),
        ("predict scale.model iris.arff", "holds the filter Normalize"),
        ("J48 -l scale.model -T iris.arff", "holds the filter Normalize"),
    ],
)
def test_what_a_saved_filter_cannot_obey_is_refused(cli, line, message):
    assert cli("Normalize -i iris.arff -d scale.model").status == 0
    result = cli(line)
    assert (result.status != 0, message in result.err) == (True, True), result.err


def test_python_saves_a_fitted_filter(load, tmp_path):
    fitted, filtered = Standardize().fit(load("iris"))
    wekalike.save_model(fitted, tmp_path / "scale.model")
    assert (
        wekalike.load_model(tmp_path / "scale.model").transform(load("iris")).x == filtered.x
    ).all()
