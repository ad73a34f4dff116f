"""Where the baseline learners correct WEKA, and the conventions that they share with it."""

import numpy as np
import pytest

from wekalike.classifiers import (
    LMT,
    SMO,
    IBk,
    LinearRegression,
    Logistic,
    NaiveBayes,
    NaiveBayesMultinomial,
    OneR,
    SimpleLogistic,
)
from wekalike.formats import read_data
from wekalike.plugin import Classifier, DataError, Dataset, SparseCells

NUMBERS = "@attribute x numeric\n@attribute y numeric"
LABEL = "@attribute class {a,b}"
NUMBER = "@attribute class numeric"


@pytest.fixture
def arff(tmp_path):
    def read(*attributes, rows, target=-1):
        path = tmp_path / "rows.arff"
        path.write_text("\n".join(["@relation r", *attributes, "@data", *rows.split()]))
        return read_data(path).with_class(target)

    return read


def test_naive_bayes_gives_an_attribute_behind_the_class_its_own_weight(arff):
    heavy, light = "@attribute x {p,q} {3}", "@attribute y {p,q} {0.5}"
    last = arff(heavy, light, LABEL, rows="p,p,a p,q,a q,q,b q,p,b p,q,b")
    first = arff(LABEL, heavy, light, rows="a,p,p a,p,q b,q,q b,q,p b,p,q", target=0)
    expected = NaiveBayes().fit(last).distribution(last)
    assert NaiveBayes().fit(first).distribution(first).tolist() == expected.tolist()
    for_a, for_b = 3 / 7 * 0.75**3 * 0.5**0.5, 4 / 7 * 0.4**3 * 0.4**0.5
    assert expected[0, 0] == pytest.approx(for_a / (for_a + for_b))


def test_word_counts_cannot_be_negative(arff):
    with pytest.raises(DataError, match="'y' holds -2"):
        NaiveBayesMultinomial().fit(arff(NUMBERS, LABEL, rows="1,1,a 0,-2,b"))


def test_ibk_compares_dates_and_predicts_them(arff):
    head = ("@attribute day date yyyy", "@attribute class date yyyy")
    training = arff(*head, rows="2000,1990 2020,1995")
    predicted = IBk().fit(training).predict(arff(*head, rows="2019,? 2001,?"))
    assert predicted.tolist() == training.targets[::-1].tolist()


def test_one_r_skips_an_attribute_without_values(arff):
    fitted = OneR.from_options("-B 1").fit(arff(NUMBERS, LABEL, rows="?,1,a ?,2,a ?,3,b"))
    assert fitted.describe().startswith("y:\n\t< 2.5\t-> a\n")


def test_a_regression_on_one_row_is_its_class(arff):
    fitted = LinearRegression().fit(arff(NUMBERS, NUMBER, rows="1,2,7.5"))
    assert fitted.predict(arff(NUMBERS, NUMBER, rows="9,9,?")).tolist() == [7.5]
    assert fitted.describe().endswith(" 7.5   ")


@pytest.mark.parametrize(("scheme", "target"), [(LinearRegression, NUMBER), (Logistic, LABEL)])
def test_weights_that_total_one_or_less_are_refused(arff, scheme, target):
    first, second = ("0", "1") if target == NUMBER else "ab"
    data = arff(NUMBERS, target, rows=f"1,2,{first},{{0.25}} 2,1,{second},{{0.25}}")
    with pytest.raises(DataError, match="more than 1"):
        scheme().fit(data)


def test_qr_solves_the_same_regression(load):
    plain, by_qr = (LinearRegression(use_qr=flag).fit(load("cpu")) for flag in (False, True))
    assert by_qr.model.slopes == pytest.approx(plain.model.slopes, rel=1e-8)


@pytest.mark.parametrize(
    "scheme",
    [NaiveBayes, NaiveBayesMultinomial, IBk, OneR, Logistic, SMO, SimpleLogistic, LMT],
)
def test_sparse_storage_gives_the_same_predictions(load, scheme):
    dense = load("glass")
    sparse = Dataset(dense.header, SparseCells.from_dense(dense.values))
    expected = scheme().fit(dense).distribution(dense)
    assert np.array_equal(scheme().fit(sparse).distribution(sparse), expected)


@pytest.mark.parametrize("value", ["Infinity", "1e308", "-1e200"])
@pytest.mark.parametrize("spec", ["NaiveBayes", "NaiveBayes -K", "Logistic", "SMO"])
def test_a_value_whose_square_overflows_is_refused(arff, spec, value):
    data = arff(NUMBERS, LABEL, rows=f"1,2,a 2,{value},b 3,{value},b")
    with pytest.raises(DataError, match="huge value in 'y'"):
        Classifier.from_spec(spec).fit(data)


@pytest.mark.parametrize("scheme", [Logistic, LinearRegression])
def test_two_decimal_places_survive_the_option_string(scheme):
    assert Classifier.from_spec(scheme(decimal_places=2).spec()).decimal_places == 2
