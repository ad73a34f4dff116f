import numpy as np
import pytest
from sklearn.svm import SVC, LinearSVC

import wekalike
from wekalike import Attribute, Classifier, Dataset, Header
from wekalike.classifiers import LibLINEAR, LibSVM

pytestmark = pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")


def four_rows(labels):
    header = Header("four", (Attribute("x"), Attribute.nominal("class", list(labels))), 1)
    classes = [labels.index(label) for label in "ccbb"]
    return Dataset(header, np.column_stack([[5.0, 6, 1, 2], classes]))


@pytest.mark.parametrize(("kernel", "name"), list(enumerate(["linear", "poly", "rbf", "sigmoid"])))
def test_the_saved_arrays_decide_as_libsvm_does(load, kernel, name):
    data = load("iris")
    peer = SVC(kernel=name, gamma=0.01, decision_function_shape="ovo").fit(data.x, data.y)
    model = LibSVM(kernel=kernel, gamma=0.01).fit(data).model
    cells = data.with_targets(np.zeros(len(data))).sparse_cells()
    np.testing.assert_allclose(
        model.decision_values(cells), peer.decision_function(data.x), atol=1e-9
    )


@pytest.mark.parametrize(("solver", "loss"), [(1, "squared_hinge"), (3, "hinge")])
def test_the_dual_solver_reaches_the_optimum(load, solver, loss):
    data = wekalike.filters.Normalize().fit(load("diabetes"))[1]
    weights = LibLINEAR(solver=solver, tolerance=1e-6).fit(data).model.weights[0]
    peer = LinearSVC(loss=loss, tol=1e-6, max_iter=10**5).fit(data.x, data.y == data.y[0])
    np.testing.assert_allclose(
        np.delete(weights, -2), [*peer.coef_[0], *peer.intercept_], atol=0.01
    )


@pytest.mark.parametrize(
    "spec",
    [
        *(f"LibLINEAR -Z -S {solver}" for solver in (0, 2, 4, 5, 6, 7, 11, 12, 13)),
        *(f"LibSVM -Z -G 1 {options}" for options in ("-B", "-S 1", "-S 3 -P 0.01", "-S 4")),
    ],
)
def test_every_solver_learns(load, spec):
    scheme = Classifier.from_spec(spec)
    is_nominal = wekalike.plugin.Handles.NOMINAL_CLASS in scheme.capabilities()
    data = load("wine" if is_nominal else "cpu")
    result = wekalike.evaluate(scheme.fit(data), data, data)
    assert result.score("accuracy" if is_nominal else "correlation") > 0.8


@pytest.mark.parametrize("labels", ["cb", "abc"])
def test_a_weight_vector_is_named_after_its_own_class(labels):
    assert (
        "Model for class c\n" in LibLINEAR(class_weights="1 1 1").fit(four_rows(labels)).describe()
    )


def test_the_first_label_keeps_its_probability_when_another_has_no_rows():
    data = four_rows("bca").take(np.tile(range(4), 5))
    assert LibSVM(probabilities=True).fit(data).predict(data.take([2, 0])).tolist() == [0, 1]


def test_the_seed_of_the_probabilities_is_used(load):
    data = load("iris")
    first, second = (LibSVM(probabilities=True, seed=seed).fit(data) for seed in (1, 7))
    assert (first.distribution(data) != second.distribution(data)).any()


def test_without_filling_missing_values_are_refused(load):
    with pytest.raises(wekalike.CapabilityError, match="missing values"):
        LibSVM(no_filling=True).fit(load("labor"))


def test_a_row_outside_the_one_class_is_unclassified():
    header = Header("one", (Attribute("x"), Attribute.nominal("class", ["usual"])), 1)
    rows = Dataset(header, np.column_stack([np.r_[np.linspace(-1, 1, 21), 9], np.zeros(22)]))
    fitted = LibSVM(svm_type=2, nu=0.3, gamma=0.1).fit(rows.take(slice(21)))
    assert np.array_equal(fitted.predict(rows.take([10, 21])), [0, np.nan], equal_nan=True)


def test_wekas_opening_line_is_in_reports_but_not_in_data(cli):
    assert cli("Bagging -t iris.arff -x 2 -I 2 -W LibSVM").out.count("Zero Weights") == 1
    filtered = cli("AddClassification -c last -i iris.arff -classification -W LibSVM")
    assert filtered.out.startswith("@relation")
