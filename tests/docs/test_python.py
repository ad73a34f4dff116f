import operator
import re

import pytest

import wekalike
from tools.manual import follow, page_text


@pytest.fixture(scope="module")
def names(tmp_path_factory):
    return follow("python.md", tmp_path_factory.mktemp("page")).names


def test_the_examples_learn(names):
    assert min(names[name].accuracy for name in ("result", "split", "held_out")) > 0.9
    assert str(names["bagged"]).startswith("weka.classifiers.meta.Bagging -P 100")
    assert names["binned_flowers"].header.attributes == names["binned"].header.attributes
    assert isinstance(names["best_model"], wekalike.Fitted)


def test_an_evaluation_has_the_listed_members(names, load):
    rows = re.findall(r"^\| (?:Any|A nominal|Each) .*", page_text("python.md"), re.MULTILINE)
    members = re.findall(r"`([\w.]+)[`(]", "".join(rows))
    assert len(members) > 20
    assert all(operator.attrgetter(member)(names["result"]) is not None for member in members)
    assert wekalike.cross_validate("LinearRegression", load("cpu")).correlation > 0.8


def test_a_model_predicts_a_list_of_dicts_and_warns_of_a_new_label(names):
    assert len(names["model"].distribution([{"humidity": 60, "outlook": None}] * 3)) == 3
    by_outlook = wekalike.Classifier.from_spec("NaiveBayes").fit(names["frame"], target="play")
    with pytest.warns(wekalike.WekalikeWarning, match="foggy"):
        new = by_outlook.distribution({"humidity": 60, "outlook": "foggy"})
    assert (new == by_outlook.distribution({"humidity": 60, "outlook": None})).all()
