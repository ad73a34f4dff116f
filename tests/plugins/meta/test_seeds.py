import pytest

from wekalike import Classifier, Filter


def text(spec, data):
    return Classifier.from_spec(spec).fit(data).describe()


def test_a_chosen_seed_stands_under_filtered_classifier(load):
    spec = "FilteredClassifier -F AllFilter -W RandomTree -- -S 7"
    assert text("RandomTree -S 7", load("glass")) in text(spec, load("glass"))


@pytest.mark.parametrize("outer", ['MultiFilter -F "Randomize -S 7"', "Randomize -S 7"])
def test_a_chosen_seed_stands_in_a_nested_filter(load, outer):
    data = load("iris")
    expected = Filter.from_spec("Randomize -S 7").fit(data)[1].x
    nested = Filter.from_spec(["MultiFilter", "-S", "3", "-F", outer]).fit(data)[1].x
    assert (nested == expected).all()


@pytest.mark.parametrize(
    "base",
    [
        "MLP -- -N 2",
        "FilteredClassifier -- -F AllFilter -W MLP -- -N 2",
        "FilteredClassifier -- -F AllFilter -W RandomTree -- -S 7 -K 1",
        "Vote -- -B RandomTree",
    ],
)
def test_a_committee_has_no_two_equal_members(load, base):
    data = load("glass")
    fitted = Classifier.from_spec(f"RandomCommittee -W {base}").fit(data.take(slice(0, None, 2)))
    assert len({member.distribution(data).tobytes() for member in fitted.model.members}) == 10
