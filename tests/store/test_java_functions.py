"""The Bayes, function and filtered models that WEKA saved: options, texts and refusals."""

import gzip
from dataclasses import replace

import pytest

from tools.java_models import FOLDER, cases
from wekalike import ModelFileError, load_model, read_data
from wekalike.store import model_bytes, model_from_bytes

SAVED = FOLDER / "functions"
# FilteredClassifier is left out, since WEKA overwrites its filters' seeds. Its text has them.
UNFILTERED = {name: words for name, words in cases("functions").items() if "Filtered" not in name}


def saved_bytes(name):
    return gzip.decompress((SAVED / f"{name}.model.gz").read_bytes())


@pytest.mark.parametrize("name", UNFILTERED)
def test_the_options_are_those_of_the_training_command(name):
    words = UNFILTERED[name][3:]
    scheme = model_from_bytes(saved_bytes(name)).scheme
    assert scheme == type(scheme).from_options(words[2:] if words[:1] == ["-c"] else words)


def test_texts_get_the_word_values_that_weka_gives_them():
    """Logistic -R 1 behind StringToNominal and StringToWordVector -C -T -I -N 1 -L, on bigrams."""
    fitted = load_model(SAVED / "notes.model.gz")
    shares = fitted.distribution(read_data(SAVED / "notes.arff"))[:, 0]
    assert shares.round(3).tolist() == [0.906, 0.079, 0.83, 0.102, 0.844, 0.24]


@pytest.mark.parametrize(
    ("name", "covered", "other"),
    [
        ("notes", "NullStemmer", "SomeStemmer"),
        ("notes", "NGramTokenizer", "OtherTokenizer"),
        ("SMO", "PolyKernel", "SomeKernel"),
        ("IBk", "EuclideanDistance", "SomeOtherDistance"),
        ("Filtered-selection", "InfoGainAttributeEval", "WhateverAttributeEval"),
        ("Filtered-scales", "attribute.Center", "attribute.Middle"),
    ],
)
def test_a_part_that_is_not_covered_is_refused_by_name(name, covered, other):
    with pytest.raises(ModelFileError, match=rf"cannot open WEKA's \S+{other} "):
        model_from_bytes(saved_bytes(name).replace(covered.encode(), other.encode()))


@pytest.mark.parametrize("name", ["Logistic", "LinearRegression", "SMO", "SMOreg"])
def test_filters_that_do_not_fit_each_other_are_refused(name):
    fitted = model_from_bytes(saved_bytes(name))
    steps = fitted.model.preparation.steps
    preparation = replace(fitted.model.preparation, steps=(steps[-1], *steps))
    broken = replace(fitted, model=replace(fitted.model, preparation=preparation))
    with pytest.raises(ModelFileError, match="filters do not fit"):
        model_from_bytes(model_bytes(broken))


@pytest.mark.parametrize("name", ["MLP", "Multinomial"])
def test_a_class_that_had_no_rows_is_not_predicted(name):
    """Both learnt from five rows of x and y, and in WEKA both predict `none` for this row."""
    fitted = load_model(SAVED / f"{name}-empty-class.model.gz")
    none, x, y = fitted.distribution({"a": 0, "b": 0, "c": 9})[0]
    assert (none, x + y) == (0, pytest.approx(1))
