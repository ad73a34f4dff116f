import json
import re
import shlex

import pytest

from tools.manual import follow, page_text
from tools.programs import run_wekalike
from wekalike import load_model


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return follow("advisor.md", tmp_path_factory.mktemp("advisor"))


def test_the_recommended_command_builds_the_winner(results):
    command = results.printed_by("advise tic-tac-toe").splitlines()[-1]
    _, scheme, *options = shlex.split(command)
    built = run_wekalike([scheme, "-no-cv", *options], results.folder)
    assert built.status == 0
    assert "AdaBoostM1: Base classifiers" in built.out


def test_the_json_has_the_named_metric_and_candidate(results):
    advice = json.loads(results.printed_by("--json"))
    assert (advice["metric"], advice["auto"]) == ("auc", None)
    assert "NaiveBayes #1" in [each["name"] for each in advice["race"]["standings"]]
    assert all(advice[key] for key in ("winner", "scheme", "command"))


def test_the_selector_saves_the_winner_alone(results):
    (member,) = load_model(results.folder / "chosen.model").model.members
    assert member.scheme.display_name() == "RandomForest"


def test_the_page_defines_the_verdict_and_every_meta_attribute(results):
    advice, page = results.names["advice"], page_text("advisor.md")
    assert results.names["model"].scheme == advice.winner
    assert f"| {advice.verdict} |" in page
    assert set(advice.meta_attributes) <= set(re.findall(r"`(\w+)`", page))
