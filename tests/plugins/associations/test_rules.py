import itertools

import numpy as np
import pytest

import wekalike
from wekalike import Attribute, Dataset, Header, LimitError
from wekalike.associators import Apriori, FPGrowth
from wekalike.plugin.associations import AssociationModel, Associator, Rules


def baskets(cells):
    names = (f"i{column}" for column in range(np.shape(cells)[1]))
    attributes = tuple(Attribute.nominal(name, ["f", "t"]) for name in names)
    return Dataset(Header("baskets", attributes), np.array(cells, dtype=float))


def pairs(rules):
    return set(zip(map(frozenset, rules.premises), map(frozenset, rules.consequences), strict=True))


def test_all_rules_are_those_that_trying_every_division_finds():
    cells = np.random.default_rng(3).random((150, 6)) < 0.7
    expected = set()
    for sides in itertools.product("pc-", repeat=6):
        left, right = ([at for at, each in enumerate(sides) if each == side] for side in "pc")
        a, c = (cells[:, columns].all(axis=1).sum() for columns in (left, left + right))
        if left and right and c >= 15 and c / a >= 0.5:
            expected.add(tuple(frozenset(f"i{at}=t" for at in side) for side in (left, right)))
    found = FPGrowth(all_rules=True, least_metric=0.5).fit(baskets(cells)).rules
    assert pairs(found) == expected
    assert len(expected) > 100
    same = Apriori(rule_count=10_000, least_metric=0.5, skip_first_labels=True).fit(baskets(cells))
    assert pairs(same.rules) == expected


def test_a_missing_value_in_a_sparse_row_is_no_item():
    dense = baskets([[1, np.nan], [1, np.nan]])
    assert len(FPGrowth().fit(Dataset(dense.header, dense.sparse_cells())).rules) == 0


def test_transactions_keeps_only_the_rows_with_the_item(load):
    vote = load("vote")
    rules = FPGrowth(rows_with="crime").fit(vote).rules
    assert rules.rows == (vote.column(vote.header.index_of("crime")) == 1).sum()


@pytest.mark.parametrize("support", [7, 0.28])
def test_a_rule_at_exactly_the_least_support_is_found(support):
    data = baskets([[1, 1]] * 7 + [[0, 0]] * 18)
    assert FPGrowth(least_support=support).fit(data).rules.counts.tolist() == [7, 7]


def test_the_printed_support_is_the_one_that_was_used(load):
    text = Apriori(least_support=0.14, rule_count=400).fit(load("weather.nominal")).describe()
    assert "Minimum support: 0.14 (2 instances)" in text


def test_class_rules_of_one_item_are_printed():
    fitted = Apriori(class_rules=True, target="first").fit(
        baskets([[0, 0], [0, 0], [1, 1], [1, 1]])
    )
    assert "i1=f 2 ==> i0=f 2" in fitted.describe()


def test_a_support_that_would_fill_the_memory_is_refused():
    with pytest.raises(LimitError, match="Raise the least support"):
        FPGrowth().fit(baskets(np.ones((3, 400))))


def test_rules_are_saved_and_ids_are_left_out(cli, tmp_path):
    lines = (f"r{row},{'ab'[row % 2]},{'xy'[row % 2]}\n" for row in range(8))
    (tmp_path / "d.csv").write_text("key,left,right\n" + "".join(lines))
    mined = cli("Apriori -t d.csv --id key -d rules.model").out.partition("Elapsed")[0]
    assert ("left=a 4 ==> right=x 4" in mined, "key=" in mined) == (True, False)
    assert cli("-l rules.model").out.startswith(mined)
    table = wekalike.load_model(tmp_path / "rules.model").rules.to_pandas()
    assert table[["support", "confidence", "lift"]].drop_duplicates().values.tolist() == [
        [0.5, 1, 2]
    ]


def test_port_gives_python_that_finds_the_same_rules(cli, tmp_path, monkeypatch):
    line = "weka.associations.AssociatorEvaluation weka.associations.Apriori -t vote.arff -N 3"
    assert cli(line).out.count("==>") == 3
    (tmp_path / "run.sh").write_text(f"java {line}\n")
    python = "wekalike.associators" + cli("port run.sh").out.partition("wekalike.associators")[2]
    monkeypatch.chdir(tmp_path)
    assert len(eval(python.splitlines()[0])) == 3


class Miscounts(Associator):
    def train(self, data):
        one = np.array([1])
        sides = {"premises": (("jam=yes",),), "consequences": (("bread=yes",),)}
        rules = Rules(
            **sides, premise_counts=one, consequence_counts=one, counts=one, rows=len(data)
        )
        return AssociationModel(rules=rules)


def test_wrong_counts_fail_the_check():
    assert [each.check for each in wekalike.check_scheme(Miscounts).failures] == ["true counts"]


def test_a_new_associator_plugin_works_with_no_edit(cli, tmp_path):
    assert cli("plugin new PairRules --kind associator").status == 0
    folder = "--plugins wekalike-pair-rules/src/wekalike_pair_rules"
    assert cli(f"{folder} plugin check PairRules").out.endswith("PairRules passes.\n")
    assert cli(f"{folder} PairRules -t vote.arff").out.count("==>") == 10
