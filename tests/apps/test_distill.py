import re

import numpy as np
import pytest

from wekalike.apps.distiller.distillation import distill
from wekalike.evaluation.runs import cross_validate
from wekalike.plugin import Random
from wekalike.plugin.evaluation import cross_validation_splits
from wekalike.store import load_model, model_bytes
from wekalike_plugins.classifiers.meta.approximator import Approximator


def figures(text, label):
    line = next(line for line in text.splitlines() if line.startswith(label))
    return [float(word.replace(",", "")) for word in re.findall(r"[\d,.]+\d", line[len(label) :])]


def test_figures_are_those_of_real_held_out_rows(load):
    glass = load("glass")
    data = glass.with_weights(1.0 + np.arange(len(glass)) % 3)
    scheme = Approximator(synthetic_rows=500, hidden_units=4, base="Bagging -I 3")
    held_out = distill(scheme, data, folds=3, seed=5).held_out
    teacher, student = (cross_validate(each, data, 3, 5) for each in (scheme.base, scheme))
    assert held_out.teacher.accuracy == teacher.accuracy
    assert held_out.student.accuracy == student.accuracy
    rows = np.concatenate([split.test for split in cross_validation_splits(data, 3, Random(5))])
    expected = np.average(teacher.predicted == student.predicted, weights=data.weights[rows])
    assert held_out.agreement == pytest.approx(expected)
    assert expected < 0.99


def test_prints_the_comparison_and_saves_only_the_student(cli, tmp_path, load):
    result = cli("distill -t iris.arff -x 2 -d student.model RandomForest -I 20")
    student = load_model(tmp_path / "student.model")
    assert student.scheme == Approximator(base="RandomForest -I 20")
    assert model_bytes(student) == model_bytes(student.scheme.fit(load("iris")))
    assert min(figures(result.out, "Accuracy") + figures(result.out, "Agreement")) > 90
    teacher_bytes, student_bytes, _ = figures(result.out, "Model file, bytes")
    assert teacher_bytes > student_bytes == (tmp_path / "student.model").stat().st_size
    assert min(figures(result.out, "Predictions per CPU second")) > 0


def test_a_raw_export_gives_a_student_that_takes_it(cli, export):
    student = "-N 2000 -H 8 -W NaiveBayes"
    result = cli(f"distill -t {export} -x 2 --metric pr-auc --positive 0 -d a.model {student}")
    assert "--id 'Customer ID'" in result.out
    assert min(figures(result.out, "Precision-recall area of 0")) > 0.9
    cli(f"Approximator -t {export} --infer-roles -no-cv -d b.model {student}")
    predicted = cli(f"predict a.model {export}").out
    assert predicted.splitlines()[1].startswith("1,C0,")
    assert predicted == cli(f"predict b.model {export}").out


def test_numeric_class_and_student_options(cli):
    result = cli("distill -t cpu.arff -c MMAX -x 2 -N 2000 -H 8 Bagging -I 2 -- MLP -N 20")
    assert "8 ReLU hidden units" in result.out
    assert figures(result.out, "Agreement: correlation")[0] > 0.95


def test_a_path_that_cannot_be_written_is_refused_before_any_work(cli):
    result = cli("distill -t absent.arff -d absent/student.model")
    assert result.status == 1
    assert "absent/student.model" in result.err


def test_a_teacher_that_cannot_be_saved(cli, tmp_path):
    teacher = 'ScikitLearn -E "RandomForestClassifier(n_estimators=3)"'
    result = cli(f"distill -t iris.arff -x 2 -d student.model -N 500 -- {teacher}")
    assert re.search(r"Model file, bytes +unknown +[\d,]+\n", result.out)
    assert "Teacher size in memory: unknown" in load_model(tmp_path / "student.model").describe()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("RandomForest", "with -t"),
        ("-t iris.arff RandomForrest", "Did you mean RandomForest?"),
        ("-t iris.arff -x 1", "at least 2"),
        ("-t iris.arff -d ./iris.arff", "is a data file"),
        ("-t iris.arff -H", "-H needs a value"),
    ],
)
def test_refusals(words, message, cli):
    result = cli(f"distill {words}")
    assert (result.status, result.out) == (2, "")
    assert message in result.err
