import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import wekalike
from wekalike import Classifier, Roles
from wekalike.classifiers import J48, Logistic
from wekalike.plugin.roles import apply_roles, infer_roles, learn_encoding
from wekalike.store import model_bytes

INFER = Roles(infer=True)


def features(fitted):
    return [each.name for each in fitted.model.encoding.output.features]


@pytest.mark.parametrize(
    "scheme",
    [
        "J48",
        "Logistic",
        "MLP -N 60",
        "RandomForest -I 20",
        "Bagging -I 3 -W SimpleLogistic",
        'FilteredClassifier -F "StringToWordVector -R Notes" -W J48',
    ],
)
def test_any_learner_learns_from_the_days_between_dates_and_from_words(customers, scheme):
    result = wekalike.cross_validate(scheme, pd.read_csv(customers), 3, target="Left", roles=INFER)
    assert result.accuracy > 0.9


def test_every_form_of_new_rows_gets_the_same_answer(cli, customers, tmp_path):
    trained = cli("Logistic -R 1 -t customers.csv -c Left --infer-roles -no-cv -d m.model")
    assert trained.err.startswith("wekalike: Roles: --id Customer")
    model, later = wekalike.load_model(tmp_path / "m.model"), tmp_path / "later.csv"
    expected = model.distribution(wekalike.read_data(later, like=model))
    frame = pd.read_csv(later).drop(columns=["Customer", "Left"])
    parsed = frame.assign(Seen=pd.to_datetime(frame.Seen, dayfirst=True))
    with pytest.warns(wekalike.WekalikeWarning, match="--numeric 'Fee'"):
        as_weka_types = wekalike.read_data(later)
    for rows in (frame, parsed, frame.to_dict("records"), parsed.to_dict("records"), as_weka_types):
        assert_array_equal(model.distribution(rows), expected)
    assert_array_equal(model.distribution(parsed[:1]), expected[:1])
    assert_array_equal(pickle.loads(pickle.dumps(model)).distribution(frame), expected)
    assert cli("predict m.model later.csv").out.splitlines()[1].startswith("1,20000x,")
    assert "Correctly Classified" in cli("Logistic -l m.model -T later.csv").out
    assert "keeps the roles" in cli("Logistic -l m.model -T later.csv --id 1").err
    assert "cannot go on" in cli("Logistic -l m.model -t later.csv -T later.csv").err


@pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")
@pytest.mark.parametrize("style", ["%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y/%m/%d", "%d %b %Y"])
def test_new_dates_that_a_spreadsheet_has_rewritten_get_the_same_answer(customers, style):
    frame, path = pd.read_csv(customers), customers.with_name("resaved.csv")
    model = Logistic(ridge=1).fit(frame, target="Left", roles=INFER)
    resaved = frame.assign(Joined=pd.to_datetime(frame.Joined).dt.strftime(style))
    resaved.to_csv(path, index=False)
    for rows in (resaved, wekalike.read_data(path, like=model), wekalike.read_data(path)):
        assert_array_equal(model.distribution(rows), model.distribution(frame))


@pytest.mark.parametrize(
    ("column", "dates", "message"),
    [
        ("Joined", ["03/04/2023", "05/06/2023"], "day-first or month-first.* yyyy-MM-dd"),
        ("Joined", ["Apr 2023", "May 2023"], "'Apr 2023' in column 'Joined' is not a date"),
        ("Seen", ["03/04/2023", "07/17/2023"], "'07/17/2023' in column 'Seen' is not a date"),
    ],
)
def test_new_dates_that_leave_doubt_are_refused(customers, column, dates, message):
    frame, path = pd.read_csv(customers), customers.with_name("resaved.csv")
    model = J48().fit(frame, target="Left", roles=INFER)
    frame[:2].assign(**{column: dates}).to_csv(path, index=False)
    with pytest.raises(wekalike.DataError, match=message):
        wekalike.read_data(path, like=model)


def test_a_model_holds_no_id(customers):
    fitted = J48().fit(pd.read_csv(customers), "Left", INFER)
    assert fitted.header.attributes[0].labels == ()
    assert b"10007x" not in pickle.dumps(fitted)


def test_ignoring_a_column_equals_removing_it(load):
    iris = load("iris")
    ignored = J48().fit(iris, roles=Roles(ignore="petalwidth"))
    assert str(ignored).endswith(str(J48().fit(iris.select([0, 1, 2, 4]))))
    assert ignored.measures()["TreeSize"] > 1


def test_nothing_of_the_test_rows_reaches_a_model(customers):
    frame = pd.read_csv(customers)
    changed = frame.copy()
    changed.loc[200:, ["Notes", "Joined", "Left"]] = ["all new words here", "1999-01-01", 1]
    roles = Roles(id="Customer", text="Notes", date="Joined,Seen", numeric="Fee", nominal="Left")
    whole = (apply_roles(wekalike.from_pandas(each, "Left"), roles) for each in (frame, changed))
    first, second = (model_bytes(Logistic().fit(each.take(slice(200)))) for each in whole)
    assert first == second


def test_many_labels_and_words_of_pure_noise_score_as_chance():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "town": random.integers(0, 300, 600),
            "note": [" ".join(f"w{n}" for n in random.integers(0, 400, 6)) for _ in range(600)],
            "y": random.integers(0, 2, 600),
        }
    )
    result = wekalike.cross_validate("Logistic", frame, 5, roles=Roles(nominal="town", text="note"))
    assert 0.42 < result.accuracy < 0.58


def test_a_new_zip_code_takes_after_its_region():
    random = np.random.default_rng(0)
    zips = random.integers(0, 100_000, 500)
    frame = pd.DataFrame({"zip": [f"{code:05d}" for code in zips], "y": zips // 10_000 % 2})
    fitted = J48().fit(frame, roles=Roles(nominal="zip"))
    assert list(fitted.predict_labels([{"zip": "30000"}, {"zip": "80000"}])) == ["1", "0"]


def test_many_weak_words_add_up_to_a_score():
    random = np.random.default_rng(0)
    y = random.integers(0, 2, 1000)
    words = 2 * random.integers(0, 400, (1000, 15)) + (
        (random.random((1000, 15)) < 0.8) == y[:, None]
    )
    frame = pd.DataFrame({"review": [" ".join(f"w{n}" for n in row) for row in words], "y": y})
    assert wekalike.cross_validate("J48", frame, 3, roles=INFER).accuracy > 0.88


def test_a_cycle_is_a_feature_only_if_the_class_follows_it():
    times = pd.date_range("2022-01-01", periods=900, freq="25h")
    frame = pd.DataFrame(
        {"at": times, "sales": 10.5 * (times.day_of_week > 4) + np.arange(900) % 11}
    )
    fitted = Classifier.from_spec("LinearRegression").fit(frame, roles=INFER)
    assert features(fitted) == ["at (days since 2022-01-01)", "at (weekday)"]
    assert fitted.predict({"at": "2025-03-01"})[0] == pytest.approx(15.5, abs=1)


def test_data_without_a_class_is_encoded(customers):
    data = wekalike.from_pandas(pd.read_csv(customers), None)
    encoding, encoded = learn_encoding(apply_roles(data, infer_roles(data)))
    assert {"Joined to Seen (days)", "Notes has refund", "Fee"} < set(encoded.header.names)
    assert encoding.output.class_index is None


def test_wekas_command_line_keeps_wekas_types_with_a_hint(cli, customers):
    result = cli("ZeroR -t customers.csv -c Left -no-cv")
    [hint] = [line for line in result.err.splitlines() if "hint" in line]
    assert "'Customer' looks like an ID, 'Joined' a date, 'Seen' a date, 'Notes' free text" in hint
    assert "Roles" not in result.out
    assert cli("ZeroR -t iris.arff").err == ""
    assert "Name the column to predict" in cli("ZeroR -t customers.csv --infer-roles").err


@pytest.mark.parametrize("command", ["compare", "advise", "distill"])
def test_other_commands_take_roles(cli, command):
    assert "--numeric" in cli(f"{command} -h").out


def test_attributes_are_ranked_after_encoding(cli, customers):
    line = "InfoGainAttributeEval -i customers.csv -c Left --infer-roles --nominal Left"
    assert "Joined to Seen (days)" in cli(line).out
    assert "differ from fold to fold" in cli(f"{line} -x 3").err
