import dataclasses
import pickle
from typing import Annotated, Literal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wekalike.discovery.registry import built_in_schemes
from wekalike.errors import LimitError, OptionError
from wekalike.options.words import split_options
from wekalike.plugin import RANGE, Base, Classifier, Option, Scheme, Seed, default_scheme
from wekalike.plugin.options import join_options, range_indices


class Sample(Classifier):
    size: Annotated[int, Option("-M", "A size.", min=1)] = 2
    rate: Annotated[float, Option("-L", "A rate.", above=0, max=1)] = 0.3
    fast: Annotated[bool, Option("-F", "A switch.")] = False
    depth: Annotated[int | None, Option("-depth", "A limit.")] = None
    mode: Annotated[Literal["AVG", "MAX"], Option("-R", "A choice.")] = "AVG"
    columns: Annotated[str, Option("-C", "A range.", codec=RANGE)] = "first-last"
    others: Annotated[tuple[Classifier, ...], Option("-B", "Schemes.")] = ()
    seed: Seed = 1
    base: Base = default_scheme("ZeroR")


def test_one_declaration_gives_keyword_flag_and_canonical_string():
    scheme = Sample(
        size=5, rate=1e-5, fast=True, mode="max", base="ZeroR -batch-size 9", debug=True
    )
    assert str(scheme) == (
        "Sample -M 5 -L 1.0E-5 -F -R MAX -C first-last -S 1 -W weka.classifiers.rules.ZeroR "
        "-output-debug-info -- -batch-size 9"
    )
    assert Sample.from_options(scheme.options()) == scheme
    assert pickle.loads(pickle.dumps(scheme)) == scheme


def test_schemes_are_frozen_and_copies_are_checked():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Sample().size = 3
    with pytest.raises(OptionError, match="at least 1"):
        Sample().replace(size=0)


def test_numpy_scalars_become_plain_values():
    scheme = Sample(size=np.int64(3), rate=np.float32(0.5), fast=np.True_)
    assert repr(scheme) == "Sample(size=3, rate=0.5, fast=True)"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-M 0", r"Sample -M \(size\): it must be at least 1, not 0"),
        ("-L 2", "at most 1, not 2"),
        ("-M 2.5", "not a whole number"),
        ("-M 3000000000", "32 bits"),
        ("-L NaN -M", "-M needs a value"),
        ("-M 2 -M 3", "more than once"),
        ("-dept 3", "Did you mean -depth"),
        ("-R MAXX", "Did you mean MAX"),
        ('-B "ZeroR -Q"', "ZeroR has no option -Q"),
        ('-B "ZeroR', "never closed"),
        ("-W ZerooR", "Did you mean ZeroR"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(OptionError, match=message):
        Sample.from_options(options)


@pytest.mark.parametrize(
    "spec",
    [
        "Bagging -I 20 -- MLP -H 5",
        "meta.Bagging -W .MultilayerPerceptron -I 20 -- -H 5",
        "weka.classifiers.meta.Bagging -I 20 -W mlp -- -H 5",
    ],
)
def test_spellings_of_one_scheme(spec):
    assert Scheme.from_spec(spec) == Scheme.from_spec("Bagging -I 20 -W MLP -- -H 5")


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("C4.5", "J48"),
        ("AdaBoost.M1", "AdaBoostM1"),
        ("RandomSubspace", "RandomSubSpace"),
        ("48", "J48"),
    ],
)
def test_other_names(alias, name):
    assert type(Scheme.from_spec(alias)).__name__ == name


def test_nesting_is_bounded():
    with pytest.raises(LimitError, match="nested"):
        Scheme.from_spec("Bagging -- " * 2000 + "ZeroR")


def test_every_default_option_string_reads_back():
    for scheme in built_in_schemes(Classifier):
        assert Scheme.from_spec(scheme().spec()).spec() == scheme().spec()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(min_size=1)))
def test_words_survive_joining_and_splitting(words):
    assert split_options(join_options(words)) == words


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    size=st.integers(1, 2**31 - 1),
    rate=st.floats(0, 1, exclude_min=True),
    depth=st.none() | st.integers(-5, 5),
    text=st.text(min_size=1).filter(lambda text: not text.startswith("-")),
)
def test_schemes_survive_printing_and_parsing(size, rate, depth, text):
    inner = Classifier.from_spec("ZeroR").replace(batch_size=text)
    vote = Classifier.from_spec("Vote").replace(members=(inner, inner))
    scheme = Sample(size=size, rate=rate, depth=depth, others=(vote,), base=vote)
    assert Sample.from_options(join_options(scheme.options())) == scheme


def test_ranges_keep_their_written_order():
    assert range_indices("5-3, ,FIRST", 6) == [2, 3, 4, 0]
    assert range_indices("2-last", 4, invert=True) == [0]
    with pytest.raises(OptionError, match="from 1 to 4"):
        range_indices("5", 4)
