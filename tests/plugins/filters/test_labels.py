"""The labels that filters make of numbers and texts."""

import re

import numpy as np
import pytest

from wekalike import Filter, WekalikeError, WekalikeWarning
from wekalike.data import Attribute, Dataset, Header

NUMBERS = "x numeric|c {p,q}"


def labelled(values):
    """The lower half of the values has one class, and the upper half the other."""
    header = Header("r", (Attribute("x"), Attribute.nominal("c", "pq")), 1)
    return Dataset(header, np.column_stack([values, values > np.median(values)]))


def printed_cuts(spec, values):
    labels = Filter.from_spec(spec).fit(labelled(values))[1].header.attributes[0].labels
    return [re.fullmatch(r"'\(.*?[\df]-(.+)]'", label)[1] for label in labels[:-1]]


@pytest.mark.parametrize(
    ("spec", "values", "cuts"),
    [
        ("unsupervised.attribute.Discretize -B 3", np.arange(31) * 1e-9, "0.00000001 0.00000002"),
        ("unsupervised.attribute.Discretize -B 2 -F", np.arange(30) * 1e-9, "0.0000000145"),
        ("supervised.attribute.Discretize", np.arange(30) * -1e-9, "-0.0000000145"),
        ("supervised.attribute.Discretize", 1e9 + np.arange(30), "1000000014.5"),
        # At six decimals, the cut would be on the other side of a row.
        ("supervised.attribute.Discretize", 2 + np.arange(30) * 1e-7, "2.00000145"),
        # Here six decimals do no harm.
        ("unsupervised.attribute.Discretize -B 3", np.arange(11.0), "3.333333 6.666667"),
        ("unsupervised.attribute.Discretize -B 3", np.array([-0.1, 0, 0.2]), "0 0.1"),
        ("unsupervised.attribute.Discretize -B 2 -precision 1", np.array([0, 0.01]), "0"),
    ],
)
def test_a_cut_gets_the_digits_that_it_needs(spec, values, cuts):
    assert printed_cuts(spec, values) == cuts.split()


def test_a_chosen_precision_that_merges_bins_is_refused():
    with pytest.raises(WekalikeError, match="Raise -precision"):
        printed_cuts("unsupervised.attribute.Discretize -precision 2", np.arange(30) * 1e-9)


def test_the_likeliest_bins_share_the_whole_range():
    values = np.concatenate([np.linspace(0, 3.9, 90), np.linspace(4.1, 12, 10)])
    assert printed_cuts("unsupervised.attribute.Discretize -O -B 4", values) == ["4", "8"]


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ("1e-7,p|3e-7,q", "0.0000001,0.0000003"),
        ("1e-7,p|5,q", "0.0000001,5"),
        ("1.0000001,p|1.0000002,q", "1.0000001,1.0000002"),
        ("0.1234567,p|5,q", "0.123457,5"),
    ],
)
def test_numbers_stay_apart_as_labels(filtered, rows, labels):
    attributes, later = filtered("NumericToNominal", NUMBERS, rows, rows + "|2e-7,p")
    low, high = labels.split(",")
    assert (attributes, later) == (f"x {{{labels}}}|c {{p,q}}", f"{low},p|{high},q|?,p")


@pytest.mark.parametrize("class_index", [1, None])
@pytest.mark.parametrize(
    ("spec", "kind"), [("NumericToNominal", "numeric"), ("StringToNominal", "string")]
)
@pytest.mark.parametrize("later", ["1,?|1,0|1,7", "{1 ?}|{0 1,1 0}|{1 7}"])
def test_a_new_class_value_is_refused(table, spec, kind, class_index, later):
    first, later = (table(f"x numeric|c {kind}", rows) for rows in ("0,0|1,1", later))
    fitted, _ = Filter.from_spec(spec).fit(first.with_class(class_index))
    with pytest.raises(WekalikeError, match="Row 3 has '7' for the class 'c'"):
        fitted.transform(later.with_class(class_index))


def test_new_values_are_counted_if_any_attribute_may_be_the_class(table):
    fitted, _ = Filter.from_spec("NumericToNominal").fit(table(NUMBERS, "1,p").with_class(None))
    with pytest.warns(WekalikeWarning, match="2 in 'x'"):
        fitted.transform(table(NUMBERS, "1,p|2,p|3,q|?,q").with_class(None))
