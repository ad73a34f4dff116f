"""A new kind of scheme is one module, which the command line, the store and the checks serve."""

import inspect
import pydoc
import subprocess
import sys

import pytest

import wekalike
from wekalike.classifiers import J48, Bagging
from wekalike.plugin import Model, Scheme, Stemmer, Stopwords, Tokenizer

SCORER = '''
from typing import Annotated

import numpy as np

from wekalike import save_model
from wekalike.plugin import FILE, Floats, Handles, Option
from wekalike.plugin.files import load_model, read_data
from wekalike.plugin.kinds import (
    FittedScheme, GeneralOptions, Learner, LearnerKind, Learnt, Result, Subject, take_values
)
from wekalike.plugin.options import OptionList


class Centre(Learnt):
    means: Floats


class FittedDetector(FittedScheme):
    def scores(self, data):
        return np.abs(self.conform(data).x - self.model.means).sum(axis=1, keepdims=True)


class Detector(Learner):
    supervised = False

    def fit(self, data):
        data = self.admit(data)
        return FittedDetector(scheme=self, header=data.header, model=self.train(data))


class DetectorRun(GeneralOptions):
    data: Annotated[str, Option("-t", "The rows to score.", codec=FILE)]
    save: Annotated[str | None, Option("-d", "Save the model.")] = None
    load: Annotated[str | None, Option("-l", "Load a model.")] = None


class DetectorSubject(Subject):
    def result(self, fitted, data):
        return Result(fitted.scores(data))


class DetectorKind(LearnerKind):
    base = Detector

    def general_options(self):
        return DetectorRun

    def subject_type(self):
        return DetectorSubject

    def run(self, scheme, words):
        options = OptionList(words)
        run = DetectorRun(**take_values(DetectorRun, options))
        data = read_data(run.data).with_default_class()
        detector = scheme.from_options(options.remaining())
        fitted = load_model(run.load) if run.load else detector.fit(data)
        if run.save:
            save_model(fitted, run.save)
        print("most unusual row:", fitted.scores(data).argmax() + 1)


class FarFromMean(Detector):
    """Scores a row by its distance from the mean."""

    handles = Handles.NUMERIC_ATTRIBUTES | Handles.NOMINAL_CLASS

    def train(self, data):
        return Centre(means=data.x.mean(axis=0))
'''


def test_a_new_kind_is_one_module(cli, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "far_from_mean.py").write_text(SCORER)
    (tmp_path / "run.sh").write_text("java weka.Run FarFromMean -t iris.arff\n")

    def output(line):
        result = cli(f"--plugins own {line}")
        assert result.status == 0, result.out + result.err
        return result.out

    assert output("FarFromMean -t iris.arff -d far.model") == "most unusual row: 119\n"
    assert output("-l far.model -t iris.arff") == "most unusual row: 119\n"
    assert "The rows to score." in output("FarFromMean -h")
    assert "will work" in output("port run.sh")
    assert "ok      save and load" in output("plugin check FarFromMean")
    assert "holds the detector FarFromMean" in cli("--plugins own predict far.model iris.arff").err


class OfNoKind(Scheme): ...


def test_what_has_no_checks_is_not_said_to_pass():
    report = wekalike.check_scheme(OfNoKind)
    assert not report.passed
    assert str(report).endswith("OfNoKind was not checked beyond its option string.")


class KeepsEmptyWords(Tokenizer):
    def tokens(self, text):
        return text.split(" ")


class StemsToNothing(Stemmer):
    def stem(self, word):
        return None


class StopsEveryOtherWord(Stopwords):
    def matcher(self):
        seen = []
        return lambda word: seen.append(word) or len(seen) == 1


@pytest.mark.parametrize(
    ("part", "check"),
    [(KeepsEmptyWords, "words"), (StemsToNothing, "stems"), (StopsEveryOtherWord, "determinism")],
)
def test_a_faulty_part_fails_a_check_of_its_kind(part, check):
    assert [failure.check for failure in wekalike.check_scheme(part).failures] == [check]


def test_parts_have_namespaces():
    from wekalike.tokenizers import WordTokenizer

    assert WordTokenizer().tokens("a b") == ["a", "b"]
    assert not hasattr(wekalike.classifiers, "WordTokenizer")


def test_the_signature_and_help_show_every_option():
    for scheme in (J48, Bagging):
        options, page = scheme.declared_options(), pydoc.render_doc(scheme)
        parameters = inspect.signature(scheme).parameters
        assert {name: each.default for name, each in parameters.items()} == {
            bound.keyword: bound.default for bound in options
        }
        assert all(f"{bound.keyword} : " in page and bound.flag in page for bound in options)


def test_two_stored_classes_cannot_share_a_name():
    class Twin(Model): ...

    with pytest.raises(TypeError, match="would both be saved as"):

        class Other(Model, stored_as="Twin"): ...


def test_a_renamed_class_opens_what_its_old_name_saved(cli, tmp_path):
    source = """
import numpy as np
from wekalike.plugin import Classifier, Model
class {}(Model{}):
    def distribution(self, data):
        return np.full((len(data), 3), 1 / 3)
class Uniform(Classifier):
    def train(self, data):
        return {}()
"""
    plugin = tmp_path / "own" / "uniform.py"
    plugin.parent.mkdir()
    plugin.write_text(source.format("Old", "", "Old"))
    assert cli("--plugins own Uniform -t iris.arff -no-cv -d uniform.model").status == 0
    plugin.write_text(source.format("Renamed", ", stored_as='Old'", "Renamed"))
    command = "-m wekalike --plugins own predict uniform.model iris.arff"
    done = subprocess.run([sys.executable, *command.split()], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout.count(b"Iris-setosa")) == (0, 151)
