import json
import math

import numpy as np
import pytest

from wekalike import (
    CapabilityError,
    DataError,
    OptionError,
    WekalikeWarning,
    cross_validate,
    set_threads,
)
from wekalike.classifiers import EnsembleSelector
from wekalike.store import model_bytes, model_from_bytes
from wekalike_plugins.classifiers.meta._selector import race as racing
from wekalike_plugins.classifiers.meta._selector.attributes import ATTRIBUTE_NAMES, meta_attributes
from wekalike_plugins.classifiers.meta._selector.metatree import SHIPPED, published_hint
from wekalike_plugins.classifiers.meta._selector.race import Race, RaceLength
from wekalike_plugins.classifiers.meta._selector.standings import CandidateResult, by_accuracy

QUICK = EnsembleSelector(iterations=4, effort=0)


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("glass", (22.6, 44.2, 23.7, 46.4, 9, 17)), ("vote", (5.8, 10.6, 13, 25, 1, 1))],
)
def test_tree_counts_are_wekas(name, sizes, load):
    # Means of what WEKA 3.9.7 prints with -output-models-for-training-splits, and its LMT.
    data = load(name)
    ratios = (sizes[0] / sizes[2], sizes[1] / sizes[3])
    expected = (*sizes, *ratios, len(data), len(data.columns) - 1)
    assert meta_attributes(data) == dict(zip(ATTRIBUTE_NAMES, expected, strict=True))


@pytest.mark.parametrize(
    ("unpruned", "leaves", "nodes", "ensemble", "conditions"),
    [
        (33, 17.2, 99, "RandomForest", 2),
        (33.1, 1, 38.6, "AdaBoostM1", 2),
        (33, 17.3, 99, "RandomForest", 0),
        (33.1, 1, 38.5, "RandomForest", 0),
    ],
)
def test_published_rules(unpruned, leaves, nodes, ensemble, conditions):
    hint = published_hint(
        {"C45UnprunedLeaves": unpruned, "C45PrunedLeaves": leaves, "C45PrunedNodes": nodes}
    )
    assert (hint.ensemble, len(hint.rule)) == (ensemble, conditions)


def test_standings_are_paired_and_ties_keep_their_order():
    hits = np.array([[1, 1, 0, 0, 0, 1], [1, 1, 1, 1, 0, 1], [0, 1, 1, 1, 1, 1]], dtype=float)
    hits = np.vstack([hits, np.ones(6)])  # The baseline stays last, however well it does.
    leader, tied, last, baseline = by_accuracy(list(hits), np.ones(6), repeats=1)
    assert (leader.candidate, tied.candidate, last.candidate) == (1, 2, 0)
    assert baseline.behind < 0
    assert (last.accuracy, last.behind) == pytest.approx((50, 100 / 3))
    assert last.standard_error == pytest.approx(
        100 * (hits[1] - hits[0]).std(ddof=1) / math.sqrt(6)
    )
    # Neither repeats nor a common weight bring new evidence.
    again = by_accuracy(list(3 * hits), np.full(6, 10.0), repeats=3)[2]
    for name in ("accuracy", "behind", "standard_error"):
        assert getattr(again, name) == pytest.approx(getattr(last, name))


@pytest.mark.parametrize(("metric", "sign"), [("auc", 1), ("f1", 1), ("log-loss", -1)])
def test_a_metric_ranks_the_race(metric, sign, load):
    data = load("bupa")
    fitted = model_from_bytes(model_bytes(QUICK.replace(metric=metric).fit(data)))
    decision = fitted.model.decision
    scores = [
        cross_validate(decision.field[each.candidate], data, 3).score(metric)
        for each in decision.race.standings
    ]
    assert [each.score for each in decision.race.standings] == pytest.approx(scores)
    assert scores == sorted(scores, key=lambda score: -sign * score)
    assert decision.race.standings[-1].behind == pytest.approx(abs(scores[0] - scores[-1]))


def test_the_jackknife_gives_the_exact_error_where_both_apply(load):
    data = load("iris").take(slice(None, None, 4))  # So few rows that each is a group.
    exact, jackknifed = (
        QUICK.replace(metric=metric).fit(data).model.decision.race.baseline.standard_error
        for metric in ("accuracy", "error")
    )
    assert 100 * jackknifed == pytest.approx(exact)


@pytest.mark.parametrize(
    ("behind", "error", "verdict"),
    [(2.1, 1, "clear"), (2, 1, "likely"), (1, 1, "too close to call"), (0, 0, "too close to call")],
)
def test_verdict(behind, error, verdict):
    gaps = [(0, 0), (behind, error), (9, 1)]
    results = tuple(
        CandidateResult(candidate=place, accuracy=90 - gap, behind=gap, standard_error=spread)
        for place, (gap, spread) in enumerate(gaps)
    )
    assert Race(course=RaceLength.of(0, 96), standings=results).verdict == verdict


def test_race_is_plain_cross_validation_and_its_winner_is_built(load):
    data = load("glass")
    fitted = QUICK.replace(effort=2, seed=5).fit(data)
    decision = fitted.model.decision
    for standing in decision.race.standings:
        scheme = decision.field[standing.candidate]
        accuracies = [cross_validate(scheme, data, 5, seed).accuracy for seed in (5, 6)]
        assert standing.accuracy == pytest.approx(100 * np.mean(accuracies))
    best = max(decision.race.standings, key=lambda standing: standing.accuracy)
    alone = decision.field[best.candidate].fit(data)
    assert np.array_equal(fitted.distribution(data), alone.distribution(data))


def test_finds_boosting_on_tic_tac_toe(load):
    fitted = EnsembleSelector(effort=0).fit(load("tic-tac-toe"))
    assert "Selected: AdaBoostM1" in str(fitted)
    assert fitted.model.members[0].scheme.iterations == 96


def test_a_users_candidate_can_win(load):
    fitted = QUICK.replace(candidates=("ZeroR", "Logistic")).fit(load("balance-scale"))
    assert "Verdict: clear" in str(fitted)
    assert "Selected: Logistic #2" in str(fitted)


def test_vote_averages_the_close_ones_with_boostings_vote_shares(load):
    data = load("iris")
    fitted = QUICK.replace(mode="vote").fit(data)
    members = fitted.model.members
    assert [member.scheme for member in members] == [
        fitted.model.decision.field[standing.candidate]
        for standing in fitted.model.decision.race.standings
        if standing.behind <= standing.standard_error
    ]
    [boosted] = [member for member in members if "AdaBoostM1" in str(member.scheme)]
    ballots = [
        member.model.vote_shares(data) if member is boosted else member.distribution(data)
        for member in members
    ]
    assert len(ballots) > 1
    assert fitted.distribution(data) == pytest.approx(np.mean(ballots, axis=0))


def test_rules_mode_follows_the_published_rule_without_a_race(load):
    text = str(EnsembleSelector(mode="rules", iterations=2).fit(load("balance-scale")))
    assert "C45UnprunedLeaves > 33 (here 59.8)" in text
    assert "Selected: AdaBoostM1" in text
    assert "Race" not in text


def test_own_meta_tree_decides_and_is_not_needed_to_load(load, tmp_path):
    fork = {"attribute": "Rows", "threshold": 150, "at_most": "RandomSubSpace", "above": "Bagging"}
    path = tmp_path / "own.json"
    path.write_text(json.dumps(json.loads(SHIPPED.read_text()) | {"root": fork}))
    scheme = EnsembleSelector(mode="metatree", metatree=path, iterations=2)
    small, large = scheme.fit(load("iris")), scheme.fit(load("wine"))
    path.unlink()
    assert "Selected: RandomSubSpace" in str(model_from_bytes(model_bytes(small)))
    assert "Selected: Bagging" in str(large)
    assert "Rows > 150 (here 178)" in str(large)


@pytest.mark.parametrize(
    "change", [{"format": 2}, {"root": "SMO"}, {"root": {"attribute": "x"}}, {"ranges": {}}]
)
def test_a_file_that_is_no_meta_tree(change, load, tmp_path):
    path = tmp_path / "own.json"
    path.write_text(json.dumps(json.loads(SHIPPED.read_text()) | change))
    with pytest.raises(DataError, match="is not a meta-tree"):
        QUICK.replace(metatree=path).fit(load("iris"))


@pytest.mark.parametrize("mode", ["race", "vote"])
def test_threads_change_no_byte_of_the_model(mode, load):
    saved = set()
    for threads in (1, 3):
        set_threads(threads)
        saved.add(model_bytes(QUICK.replace(mode=mode, effort=2).fit(load("labor"))))
    [content] = saved
    assert "2 times 5-fold" in str(model_from_bytes(content))


@pytest.mark.parametrize(("budget", "folds", "repeats"), [(1e-9, 3, 1), (1e9, 5, 2)])
def test_a_budget_sets_the_length(budget, folds, repeats, load, monkeypatch):
    monkeypatch.setattr(racing, "_MOST_REPEATS_IN_BUDGET", 2)
    course = QUICK.replace(effort=None, budget=budget).fit(load("iris")).model.decision.race.course
    assert (course.folds, course.repeats) == (folds, repeats)


@pytest.mark.parametrize(
    ("mode", "rows", "message"),
    [("race", 19, "to race: 20"), ("vote", 1, "to race"), ("metatree", 9, "meta-attributes: 10")],
)
def test_too_few_rows_fall_back_to_the_forest(mode, rows, message, load):
    with pytest.warns(WekalikeWarning, match=message):
        fitted = EnsembleSelector(mode=mode, iterations=2).fit(load("glass").take(slice(rows)))
    assert message in str(fitted)
    assert "Selected: RandomForest" in str(fitted)


def test_refusals_name_their_cause(load):
    with pytest.raises(CapabilityError, match="EnsembleSelector cannot handle the numeric class"):
        QUICK.replace(candidates=("SMO",)).fit(load("cpu"))
    with pytest.raises(CapabilityError, match="LinearRegression cannot handle the nominal class"):
        QUICK.replace(candidates=("LinearRegression",)).fit(load("iris"))
    with pytest.raises(OptionError, match="runs no race"):
        EnsembleSelector(mode="rules", candidates=("SMO",))
    with pytest.raises(OptionError, match="Drop one"):
        EnsembleSelector(effort=1, budget=1)
