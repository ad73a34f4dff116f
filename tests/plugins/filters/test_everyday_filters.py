import pytest

from wekalike import Filter, OptionError, WekalikeError, WekalikeWarning

NOMINAL = "n {b,a,C}|c {p,q}"


@pytest.mark.parametrize(
    ("spec", "attributes", "rows", "expected"),
    [
        ("Add -T STR -C 1", "c {p}", "p", ("unnamed string|c {p}", "?,p")),
        (
            "AddValues -L z",
            "s string|c {p,q}",
            "one,p|two,q",
            ("s string|c {p,q,z}", "one,p|two,q"),
        ),
        ("SortLabels", NOMINAL, "{1 q}|C,p", ("n {C,a,b}|c {p,q}", "b,q|C,p")),
        ("MakeIndicator -C n -V a,C", NOMINAL, "b,p|C,p|?,p", ("n numeric|c {p,q}", "0,p|1,p|?,p")),
        ("MergeTwoValues -C n -F b -S C", NOMINAL, "C,p", ("n {b_C,a}|c {p,q}", "b_C,p")),
        (
            "OrdinalToNumeric -unset-class-temporarily",
            NOMINAL,
            "C,q",
            ("n numeric|c numeric", "2,1"),
        ),
        ("RenameNominalValues -R c -V -N a:b,p:x", NOMINAL, "a,p", ("n {b,C}|c {p,q}", "b,p")),
        (
            "ReplaceMissingWithUserConstant -A 1,2,4 -N a",
            "m {b,a}|n {p,q}|s string|t string|c {p}",
            "?,?,?,?,?|b,p,x,y,p",
            ("m {b,a}|n {a,p,q}|s string|t string|c {p}", "a,a,?,a,?|b,p,x,y,p"),
        ),
        ("RandomSubset -N 5", NOMINAL, "a,p", (NOMINAL, "a,p")),
        ("RemoveByName -E .*", NOMINAL, "a,p", ("c {p,q}", "p")),
        (
            r"RenameAttribute -find (?<x>n)\Q\E -replace ${x}\$$10",
            NOMINAL,
            "",
            ("n$n0 {b,a,C}|c {p,q}", ""),
        ),
        (
            "RemoveDuplicates",
            "x numeric|s string",
            "0,a,{2}|-0,a|?,b|?,b|{1 a}|0,b",
            ("x numeric|s string", "0,a,{2}|?,b|0,b"),
        ),
        (
            "NumericCleaner -decimals 1 -max 1e30 -max-default NaN",
            "x numeric|c {p}",
            "0.25,p|1e31,p",
            ("x numeric|c {p}", "0.3,p|?,p"),
        ),
    ],
    ids=lambda value: value.split()[0] if isinstance(value, str) and value[:1].isupper() else "",
)
def test_what_a_filter_makes_of_a_small_table(filtered, spec, attributes, rows, expected):
    assert filtered(spec, attributes, rows) == expected


def test_rounding_leaves_huge_values_alone(table):
    scheme = Filter.from_spec("NumericCleaner -decimals 2")
    assert scheme.fit(table("x numeric|c {p}", "-1e300,p|1e19,p"))[1].x.tolist() == [
        [-1e300],
        [1e19],
    ]


def test_the_way_to_rename_a_relation_may_be_in_any_letter_case(table):
    fitted, output = Filter.from_spec("RenameRelation -mod-type append -modify 2").fit(
        table(NOMINAL, "")
    )
    assert (output.header.relation, fitted.output.relation) == ("r2", "r2")


@pytest.mark.parametrize(
    "spec", ["MergeInfrequentNominalValues -V", "AddValues -S", "Add -T DAT -F yyyy"]
)
def test_the_option_string_reads_back(spec):
    scheme = Filter.from_spec(spec)
    assert Filter.from_spec(scheme.spec()) == scheme


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("Add -L a,b", "needs -T NOM"),
        ("Add -T NOM", "needs labels"),
        ("Add -N n", "Two attributes are named"),
        ("AddNoise -C x", "needs a nominal attribute"),
        ("MergeTwoValues", "leaves the class alone"),
        ("MergeTwoValues -C n -F 2 -S 1", "comes before"),
        ("MergeManyValues", "-unset-class-temporarily"),
        ("NumericTransform -M round", "is not one of"),
        ("RandomProjection -N 2 -P 50", "not both"),
        ("RemoveByName -E [a-z&&[^b]]", "within a set"),
        ("RemoveMisclassified -C 9", "counts from 0 to 2"),
        ("RenameAttribute -replace $2", "names no group"),
        ("RenameNominalValues -N a", "not old:new"),
        ("RenameRelation -mod-type add", "is not one of"),
        ("ReplaceMissingWithUserConstant -R none", "no number"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(filtered, spec, message):
    with pytest.raises(WekalikeError, match=message):
        filtered(spec, f"x numeric|{NOMINAL}", "1,a,p")


def test_options_without_effect_are_pointed_out():
    with pytest.warns(WekalikeWarning, match="no effect"):
        assert Filter.from_spec("PKIDiscretize -B 3") == Filter.from_spec("PKIDiscretize")


def test_dates_need_their_own_constant(filtered):
    attributes, spec = "d date yyyy|c {p}", "ReplaceMissingWithUserConstant"
    with pytest.raises(OptionError, match="-D"):
        filtered(spec, attributes, "?,p")
    assert filtered(f"{spec} -D 1999 -F yyyy", attributes, "?,p")[1] == "1999,p"
