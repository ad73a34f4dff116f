import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC

import wekalike
from wekalike import CapabilityError, ModelFileError, OptionError
from wekalike.classifiers import Approximator, Bagging, ScikitLearn
from wekalike_plugins.classifiers.misc import _estimator_text


def test_it_predicts_what_the_estimator_does(load):
    iris, cpu = load("iris"), load("cpu")
    weighted = iris.with_weights(1.0 + np.arange(150) % 3)
    own = LogisticRegression(max_iter=500).fit(iris.x, iris.y, weighted.weights)
    fitted = ScikitLearn(estimator=LogisticRegression(max_iter=500)).fit(weighted)
    assert np.array_equal(fitted.distribution(iris), own.predict_proba(iris.x))
    numbers = ScikitLearn(estimator="Ridge").fit(cpu).predict(cpu)
    np.testing.assert_allclose(numbers, Ridge().fit(cpu.x, cpu.y).predict(cpu.x))


def test_labels_keep_their_columns_when_training_lacks_one(load):
    iris = load("iris")
    for estimator in ("SVC", "GaussianNB"):
        fitted = ScikitLearn(estimator=estimator).fit(iris.take(slice(50, None)))
        assert fitted.predict_labels(iris.take([50, 100])).tolist() == list(iris.header.classes[1:])


def test_nominal_attributes_and_gaps_are_encoded_alike_when_sparse(load):
    dense = load("labor")
    sparse = wekalike.from_scipy(*wekalike.to_scipy(dense), like=dense)
    scheme = ScikitLearn(estimator="SVC(kernel='linear')")
    assert wekalike.cross_validate(scheme, dense, folds=3).accuracy > 0.8
    assert np.array_equal(scheme.fit(dense).predict(dense), scheme.fit(sparse).predict(sparse))


def test_the_seed_fills_only_an_open_random_state(load):
    def chances(seed, **settings):
        forest = RandomForestClassifier(n_estimators=2, max_depth=2, **settings)
        return ScikitLearn(estimator=forest, seed=seed).fit(load("iris")).distribution(load("iris"))

    assert np.array_equal(chances(-1), chances(-1))
    assert not np.array_equal(chances(1), chances(2))
    assert np.array_equal(chances(1, random_state=0), chances(2, random_state=0))


def test_an_object_and_its_option_string_are_equal():
    pipeline = make_pipeline(StandardScaler(), SVC(C=np.float64(2), class_weight={0: -np.inf}))
    scheme = Bagging(base=ScikitLearn(estimator=pipeline))
    assert "SVC(C=2.0, class_weight={0: -inf})" in str(scheme)
    assert wekalike.Classifier.from_spec(str(scheme)) == scheme


def test_an_estimator_that_has_no_text_still_runs_and_is_left_unfitted(load):
    pipeline = make_pipeline(FunctionTransformer(lambda x: x[:, 2:]), SVC())
    scheme = ScikitLearn(estimator=pipeline)
    assert wekalike.cross_validate(scheme, load("iris"), folds=2).accuracy > 0.9
    assert not hasattr(pipeline[-1], "classes_")
    with pytest.raises(OptionError):
        wekalike.Classifier.from_spec(str(scheme))


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os').getcwd()",
        "os.getcwd()",
        "sklearn.svm.SVC()",
        "SVC(C=print)",
        "SVC(C=1 + 1)",
        "SVC(C=(lambda: 1)())",
        "SVC(C=[x for x in 'a'])",
        "SVC(C=f'{1}')",
        "SVC(**{'C': 1})",
        "SVC(*[1])",
        "SVC(C={**{}})",
        "SVC().fit",
        "SVC(); 1",
        "1",
        "SVC(\0)",
        "SVC(C=" + "[" * 99 + "]" * 99 + ")",
        "Pipeline([('a', SVC())], memory='cache')",
        "GridSearchCV(Pipeline([('a', SVC())]), {'memory': ['cache']})",
    ],
)
def test_text_that_is_more_than_estimators_and_values_is_refused(text):
    with pytest.raises(OptionError, match="ScikitLearn -E"):
        ScikitLearn.from_options(["-E", text])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("print('x')", "no estimator named print"),
        ("SVC(C=open('x', 'w'))", "no estimator named open"),
        ("LogisticRegresion", "Did you mean LogisticRegression"),
        ("SVC(cost=1)", "unexpected keyword argument 'cost'"),
        ("SVC(C=-1)", "The 'C' parameter of SVC must be"),
        ("SVC(class_weight={[]: 1})", "unhashable"),
        ("StandardScaler", "neither a classifier nor a regressor"),
        ("Ridge", "cannot handle the nominal class"),
    ],
)
def test_the_command_line_explains_a_bad_estimator(cli, tmp_path, text, message):
    done = cli(["ScikitLearn", "-t", "iris.arff", "-E", text])
    assert (done.status != 0, done.out) == (True, "")
    assert message in done.err
    assert not (tmp_path / "x").exists()


def test_weights_are_refused_if_the_estimator_takes_none(load):
    with pytest.raises(CapabilityError, match=r"KNeighborsClassifier\(\) cannot use row weights"):
        ScikitLearn(estimator="KNeighborsClassifier").fit(
            load("iris").with_weights(np.full(150, 2))
        )


def test_saving_is_refused_and_leaves_no_file(load, tmp_path):
    with pytest.raises(ModelFileError, match="only pickle could store"):
        wekalike.save_model(Bagging(base=ScikitLearn()).fit(load("iris")), tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_a_student_loads_without_importing_scikit_learn(load, tmp_path):
    student = Approximator(synthetic_rows=500, base=ScikitLearn(estimator="GaussianNB")).fit(
        load("iris")
    )
    wekalike.save_model(student, tmp_path / "model")
    script = (
        "import sys, wekalike; model = wekalike.load_model(sys.argv[1]);"
        "print(model.predict_labels(wekalike.load_dataset('iris'))[0], 'sklearn' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "model"], capture_output=True)
    assert done.stdout.split() == [b"Iris-setosa", b"False"], done.stderr


@pytest.mark.parametrize(
    ("estimator", "labels"),
    [
        (LogisticRegression(class_weight={5: 30}), [5, 10]),
        (LogisticRegression(class_weight={"no": 30}), ["yes", "no"]),
        (FixedThresholdClassifier(LogisticRegression(), threshold=0.1), ["yes", "no"]),
        (FixedThresholdClassifier(LogisticRegression(), threshold=0.9), [False, True]),
        (SVC(), [0, 1]),
    ],
)
def test_labels_and_ranking_are_the_estimators(estimator, labels):
    x = np.random.default_rng(0).normal(size=(80, 2))
    y = np.array(labels)[(x.sum(axis=1) > 0).astype(int)]
    x = x[:, :1]
    own = clone(estimator).fit(x, y)
    data = wekalike.from_numpy(x, y)
    fitted = ScikitLearn(estimator=estimator).fit(data)
    assert fitted.predict_labels(data).tolist() == [str(label) for label in own.predict(x).tolist()]
    area = roc_auc_score(y, own.decision_function(x))
    assert wekalike.evaluate(fitted, data).roc_areas[1] == pytest.approx(area)


def test_an_estimators_own_imputer_sees_the_gaps():
    y = np.arange(20) % 2
    data = wekalike.from_numpy(np.where(y, np.nan, 3.0)[:, None], y)
    pipeline = make_pipeline(SimpleImputer(add_indicator=True), LogisticRegression())
    assert ScikitLearn(estimator=pipeline).fit(data).predict(data).tolist() == y.tolist()


class NumbersOnly(LogisticRegression):
    def fit(self, x, y):
        if y.dtype.kind != "i":
            raise ValueError("Classes must be 0, 1, 2 and so on.")
        return super().fit(x, y)


def test_an_estimator_that_refuses_labels_gets_numbers():
    data = wekalike.from_numpy([[0], [1], [8], [9]], list("bbaa"))
    assert ScikitLearn(estimator=NumbersOnly()).fit(data).predict_labels(data).tolist() == list(
        "bbaa"
    )


def test_threads_list_the_estimators_only_once(monkeypatch, request):
    calls = []

    def slow_listing():
        calls.append(1)
        time.sleep(0.05)
        return [("SVC", SVC)]

    monkeypatch.setattr("sklearn.utils.all_estimators", slow_listing)
    _estimator_text._listed_estimators.cache_clear()
    request.addfinalizer(_estimator_text._listed_estimators.cache_clear)
    recipe = ScikitLearn(estimator="SVC(C=10)").estimator
    with ThreadPoolExecutor(4) as pool:
        built = list(pool.map(lambda _: recipe.build(), range(4)))
    assert ([each.C for each in built], calls) == ([10] * 4, [1])
