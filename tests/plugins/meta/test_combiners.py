import numpy as np
import pytest

from wekalike import Classifier, cross_validate
from wekalike.classifiers import Vote
from wekalike.plugin import Floats, Model


class Constant(Model):
    chances: Floats

    def distribution(self, data):
        return np.tile(self.chances, (len(data), 1))


class PrefersFirst(Classifier):
    def train(self, data):
        return Constant(chances=np.array([0.6, 0, 0.4]))


class PrefersSecond(Classifier):
    def train(self, data):
        return Constant(chances=np.array([0, 0.55, 0.45]))


def test_a_tied_majority_goes_to_a_tied_class(load):
    fitted = Vote(members=(PrefersSecond(), PrefersFirst()), rule="MAJ").fit(load("iris"))
    assert fitted.predict(load("iris").take([0])) == [0]


@pytest.mark.parametrize(("name", "combiner"), [("iris", "Logistic"), ("cpu", "LinearRegression")])
def test_stacking_uses_its_members_by_default(load, name, combiner):
    default, named = (
        cross_validate(
            Classifier.from_spec(f"Stacking -X 3 -B REPTree {words}"), load(name), folds=2
        )
        for words in ("", f"-M {combiner}")
    )
    assert default.mean_absolute_error == named.mean_absolute_error
