import numpy as np
import pytest

from wekalike import CapabilityError, Classifier, DataError, Filter, load_model, save_model
from wekalike.filters import PrincipalComponents


def test_components_are_uncorrelated_and_have_their_eigenvalues_as_variances(load):
    fitted, output = PrincipalComponents(variance=1).fit(load("glass"))
    assert np.cov(output.x.T) == pytest.approx(np.diag(fitted.model.eigenvalues), abs=1e-9)
    assert fitted.model.eigenvalues.sum() == pytest.approx(9)


def test_a_row_gets_the_same_bits_alone_as_in_the_first_batch(load):
    data = load("labor")
    fitted, output = PrincipalComponents().fit(data)
    assert fitted.transform(data.take([7])).values.tobytes() == output.row(7).tobytes()


def test_the_signs_do_not_hang_on_the_last_bits(load):
    data = load("wine")
    vectors = [
        PrincipalComponents().train(rows).vectors
        for rows in (data, data.take(slice(None, None, -1)))
    ]
    assert vectors[0] == pytest.approx(vectors[1], abs=1e-9)


def test_components_whose_short_names_coincide_are_numbered(filtered):
    attributes, _ = filtered(
        "PrincipalComponents -A 1 -R 1", "x numeric|y numeric|c {p}", "1,1,p|2,3,p|3,2,p"
    )
    assert len(set(attributes.split("|"))) == 3


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [
        ("1,p|1,q", DataError, "not constant"),
        ("1,p,{2}|2,q", CapabilityError, "row weights"),
        ("1e200,p|-1e200,q", DataError, "overflow"),
    ],
)
def test_data_without_components_is_refused(filtered, rows, error, message):
    with pytest.raises(error, match=message):
        filtered("PrincipalComponents -C", "x numeric|c {p,q}", rows)


def test_the_evaluator_keeps_the_class_out_unless_there_is_none(cli):
    assert "class=" not in cli("attributeSelection.PrincipalComponents -i iris.arff").out
    assert "class=" in cli("attributeSelection.PrincipalComponents -i iris.arff -c 0").out
    assert "Leave out -x" in cli("attributeSelection.PrincipalComponents -i iris.arff -x 2").err
    assert "needs a class" in cli("InfoGainAttributeEval -i iris.arff -c 0").err


def test_all_components_turn_back_into_the_attributes(load):
    iris = load("iris")
    _, output = Filter.from_spec('AttributeSelection -E "PrincipalComponents -O -R 1"').fit(iris)
    assert output.x[:, ::-1] == pytest.approx(iris.x)


@pytest.mark.parametrize("options", ["", "-O"])
def test_a_classifier_on_components_can_be_saved(load, tmp_path, options):
    data = load("labor")
    spec = f'AttributeSelectedClassifier -E "PrincipalComponents {options}" -S "Ranker -N 3"'
    fitted = Classifier.from_spec(spec).fit(data)
    save_model(fitted, tmp_path / "m.model")
    assert np.array_equal(load_model(tmp_path / "m.model").predict(data), fitted.predict(data))
