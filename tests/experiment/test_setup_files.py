"""Setups in XML and TOML that are wrong, or made to do harm."""

from itertools import islice
from random import Random

import pytest

from tools.fuzz.driver import fuzz, load_target
from tools.fuzz.mutation import mutants
from wekalike.errors import WekalikeError
from wekalike.experiment.comparison.toml_file import read_settings
from wekalike.experiment.weka.setup_file import parse_setup, read_setup

BOMB = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'<!DOCTYPE object [<!ENTITY e0 "x">{BOMB}]><object>&e12;</object>', "uses an entity"),
        ('<!DOCTYPE object [<!ENTITY e SYSTEM "absent.txt">]><object>&e;</object>', "an entity"),
        ('<!DOCTYPE object SYSTEM "absent.dtd"><object>&e;</object>', "uses an entity"),
        ("<object>" * 100_000, "nested more than"),
        ('<?xml version="1.0" encoding="hex"?><object/>', "not well-formed"),
        ('<?xml version="1.0" encoding="shift_jis"?><object/>', "not well-formed"),
        ("", "not well-formed"),
        ("\xac\xed\x00\x05", "Java's own format"),
        ('<object class="weka.experiment.RemoteExperiment"/>', "not a saved"),
        ('<object class="weka.experiment.Experiment"/>', "no child named 'resultProducer'"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_bad_xml(content, message):
    with pytest.raises(WekalikeError, match=message):
        parse_setup(content.encode("latin-1"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (">classifier<", ">numFolds<", "can vary only the classifier"),
        ("rules.OneR", "misc.SerializedClassifier", "wekalike does not have"),
        ('runUpper" primitive="yes">2', 'runUpper">many', "runUpper: 'many' is not a whole"),
        ('name="runUpper"', 'name="runLower"', "two children named 'runLower'"),
    ],
)
def test_setups_that_cannot_be_run(saved_setup, old, new, message):
    saved_setup.write_text(saved_setup.read_text().replace(old, new))
    with pytest.raises(WekalikeError, match=f"setup.xml: .*{message}"):
        read_setup(saved_setup)


def test_a_setup_as_an_editor_on_windows_saves_it(saved_setup):
    text = saved_setup.read_text().replace("\n", "\r\n")
    assert parse_setup(text.encode("utf-8-sig")) == read_setup(saved_setup)
    assert parse_setup(text.replace("utf-8", "utf-16").encode("utf-16")) == read_setup(saved_setup)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("runs = " + "[" * 5000, "nested too deep"),
        ("a." * 100_000 + "a = 1", "nested too deep"),
        ("runs = " + "9" * 5000, "not valid TOML"),
        ("split = " + "9" * 400, "split is too large"),
        ("runs = ", "not valid TOML"),
        ("run = 3", "Did you mean runs"),
        ("runs = true", "runs must be a whole number"),
        ('schemes = "J48"', "schemes must be a list"),
        ('data = ["a\\u0000.arff"]', "data must be a list"),
        ('out = "\xe9"', "must be UTF-8"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_bad_toml(tmp_path, content, message):
    (tmp_path / "study.toml").write_bytes(content.encode("latin-1"))
    with pytest.raises(WekalikeError, match=message):
        read_settings(tmp_path / "study.toml")


@pytest.mark.parametrize("name", ["experiment_xml", "compare_toml"])
def test_mutated_files_are_read_or_refused(name, tmp_path):
    target = load_target(name)
    seeds = target.seeds()
    assert fuzz(target, seeds, tmp_path).accepted == len(seeds)
    tally = fuzz(target, islice(mutants(seeds, target.WORDS, Random(1)), 100), tmp_path)
    assert tally.finds == {}
    assert tally.refused > 0
