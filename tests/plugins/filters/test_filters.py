"""The right value wherever WEKA's is wrong, and what recorded output cannot show."""

import numpy as np
import pytest

from wekalike import Classifier, Filter, WekalikeError
from wekalike.data import Attribute, Dataset, Header, SparseCells
from wekalike.discovery.registry import built_in_schemes

NUMBERS = "x numeric|c {p,q}"
TEXTS = "s string|t string|c {p,q}"
EVERY_FILTER = pytest.mark.parametrize(
    "scheme", built_in_schemes(Filter), ids=lambda scheme: scheme.full_name()
)


@pytest.mark.parametrize(
    ("spec", "rows"),
    [
        ("ClassBalancer", "1,p,{0.75}|2,p,{0.75}|3,q,{1.5}|4,?|5,?"),
        ("SpreadSubsample", "2,p|1,p|3,q"),
        ("supervised.instance.Resample -no-replacement", "1,p|2,p|3,q"),
    ],
)
def test_rows_without_a_class_count_for_none(filtered, spec, rows):
    assert filtered(spec, NUMBERS, "1,p|2,p|3,q|4,?|5,?")[1] == rows


def test_rows_without_a_class_move_no_cut(filtered):
    rows = "1,p|1,p|1,p|9,q|9,q|9,q|5,?|5,?"
    attributes, output = filtered("supervised.attribute.Discretize", NUMBERS, rows)
    assert attributes == r"x {'\'(-inf-5]\'','\'(5-inf)\''}|c {p,q}"
    assert output.count("|") == 7


def test_kononenko_copes_with_fractional_weights(filtered):
    rows = "1,p,{0.1}|1,p,{0.2}|1,p,{9.3}|2,q,{0.7}|2,q,{9.1}|3,q,{0.1}"
    assert "(-inf-1.5]" in filtered("supervised.attribute.Discretize -K", NUMBERS, rows)[0]


@pytest.mark.parametrize(
    ("spec", "first", "later", "expected"),
    [
        ("Remove -V -R 2,1,3", "a,b,p", None, (TEXTS, "a,b,p")),
        ("RemoveUseless", "a,b,p|a,c,q", "x,y,p", ("t string|c {p,q}", "y,p")),
        ("MultiFilter -F 'RemoveType -T date'", "a,b,p", "x,y,q", (TEXTS, "x,y,q")),
        ("StringToNominal -V -R 2", "a,b,p", "a,y,p|x,y,q", ("s {a}|" + TEXTS[9:], "a,y,p|?,y,q")),
        ("NonSparseToSparse -M", "?,b,?", None, (TEXTS, "{0 '',1 b}")),
    ],
)
def test_strings_keep_their_values(filtered, spec, first, later, expected):
    assert filtered(spec.replace("'", '"'), TEXTS, first, later) == expected


@pytest.mark.parametrize(
    ("spec", "later", "expected"),
    [
        ("Normalize", "7,p|?,q", "1.5,p|?,q"),
        ("Standardize", "7,p", "2,p"),
        ("AddID", "7,p|8,q", "4,7,p|5,8,q"),
        ("NumericToNominal", "3.0000001,p|4,p", "3,p|?,p"),
        ("AddClassification -error", "7,?|7,q", "7,?,?|7,q,no"),
        ("unsupervised.attribute.Discretize -B 2 -Y", "-9,p", r"'\'B1of2\'',p"),
        ("ReplaceMissingValues", "?,?", "3,?"),
        ("ReplaceMissingValues -unset-class-temporarily", "7,?", "7,q"),
        ("RemoveWithValues -C 1 -S 3", "2,p|3,p|?,p", "3,p|?,p"),
        ("RemoveWithValues -L 1 -H -F", "7,p|8,q", "7,?|8,q"),
        ("RemovePercentage -P 100", "7,p|8,q", "7,p|8,q"),
        ("ClassBalancer", "7,p,{2}", "7,p,{2}"),
        ("AddClassification -classification -error", "7,p", "7,p,q,yes"),
    ],
)
def test_a_later_batch_is_filtered_as_the_first_taught(filtered, spec, later, expected):
    assert filtered(spec, NUMBERS, "1,p|3,q|5,q", later)[1] == expected


@pytest.mark.parametrize(
    ("spec", "attributes"),
    [
        ("unsupervised.attribute.Discretize", r"x {'\'All\''}|c {p,q}"),
        ("supervised.attribute.Discretize", r"x {'\'All\''}|c {p,q}"),
        ("NumericToNominal", "x {}|c {p,q}"),
        ("RemoveUseless", "c {p,q}"),
        ("ClassBalancer", NUMBERS),
        ("AddClassification -error", f"{NUMBERS}|error {{no,yes}}"),
        ("MultiFilter -F RemoveRange -F Standardize", NUMBERS),
    ],
)
def test_no_rows_still_give_a_header(filtered, spec, attributes):
    assert filtered(spec, NUMBERS, "") == (attributes, "")


@pytest.mark.parametrize(
    ("spec", "fault"),
    [
        ("RemoveType -T text", "-T"),
        ("Reorder -R 2,2", "class twice"),
        ("Remove -R 3", "1 to 2"),
        ("AddID -N x", "named 'x'"),
        ("Normalize", "infinite"),
        ("unsupervised.instance.Resample -V", "-no-replacement"),
        ("unsupervised.instance.Resample -Z 1e12 -no-replacement", "100"),
        ("StringToWordVector -binary-dict", "-binary-dict"),
        ("StringToWordVector -stemmer weka.core.stemmers.LovinsStemmer", "LovinsStemmer"),
    ],
)
def test_refusals_name_their_cause(filtered, spec, fault):
    with pytest.raises(WekalikeError, match=fault):
        filtered(spec, NUMBERS, "1,p|Infinity,q")


@pytest.mark.parametrize(
    ("spec", "size"),
    [
        ("supervised.instance.Resample -Z 29", 58 + 29),
        ("supervised.instance.Resample -Z 29.4", 58 + 29),
        ("unsupervised.instance.Resample -Z 29", 87),
        ("SpreadSubsample -M 1.15", 115 + 100),
    ],
)
def test_a_sample_that_is_a_whole_number_of_rows_has_them_all(table, spec, size):
    data = table(NUMBERS, "|".join(["1,p"] * 200 + ["2,q"] * 100))
    assert len(Filter.from_spec(spec).fit(data)[1]) == size


def test_remove_keeps_only_its_range_if_that_overlaps_itself(filtered):
    assert filtered("Remove -V -R 1-2,2", TEXTS, "a,b,p")[1] == "a,b"


@pytest.mark.parametrize(
    ("limit", "width", "shown"), [(66.9, 2, 66.9), (66.5, 1, 66), (67.5, 2, 67)]
)
def test_remove_useless_obeys_the_fraction_of_its_limit(table, limit, width, shown):
    data = table("n {a,b}|c {p,q}", "a,p|a,q|b,q")
    fitted, output = Filter.from_spec(f"RemoveUseless -M {limit}").fit(data)
    assert (len(output.columns), fitted.trained_scheme.max_variation) == (width, shown)


@pytest.mark.parametrize("spec", ["AddID", "MultiFilter -F AddID"])
def test_a_row_s_number_does_not_make_its_prediction_depend_on_its_place(table, spec):
    data = table("x numeric|y numeric", "1,1|1,2|1,3|1,4")
    fitted = Classifier.from_spec(["FilteredClassifier", "-F", spec, "-W", "LinearRegression"])
    assert fitted.fit(data).predict(data) == pytest.approx([5] * 4)


LEAVE_NO_ZEROS = {"Center", "PrincipalComponents", "RandomProjection", "Standardize"}
WRITE_DENSE_ROWS = {
    "AddValues",
    "InterquartileRange",
    "MergeInfrequentNominalValues",
    "RandomProjection",
    "SortLabels",
    "SparseToNonSparse",
}


@EVERY_FILTER
def test_sparse_data_stays_sparse(scheme):
    counts = np.eye(30, 12) * 2
    counts[:, -1] = np.arange(30) % 2
    attributes = (*map(Attribute, "abcdefghijk"), Attribute.nominal("class", "pq"))
    name = scheme.__name__
    header = Header("r", attributes, None if name.startswith("Merge") else 11)
    _, output = scheme().fit(Dataset(header, SparseCells.from_dense(counts)))
    assert output.is_sparse or name in LEAVE_NO_ZEROS
    assert (output.sparse_rows[:30] != (name in WRITE_DENSE_ROWS)).all()
