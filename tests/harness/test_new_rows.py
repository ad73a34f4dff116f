import pytest

import wekalike

WITHOUT_ID = 'FilteredClassifier -F "Remove -R 1" -W IBk'


@pytest.fixture(autouse=True)
def write(tmp_path):
    (tmp_path / "train.csv").write_text(
        "id,room,size,class\n1,A,1,p\n2,A,2,p\n3,12,8,q\n4,12,9,q\n"
    )
    return lambda text: (tmp_path / "new.csv").write_text(text)


def listing(cli, scheme, attributes=""):
    layout = f"CSV -p {attributes}" if attributes else "CSV"
    result = cli(f"-t train.csv -T new.csv -classifications '{layout}' -W {scheme}")
    assert result.status == 0, result.err
    return [line.split(",") for line in result.out.splitlines() if line[:1].isdigit()], result.err


def test_a_test_file_needs_no_class_and_a_listing_keeps_empty_rows(cli, write):
    write("size,room,id\n9,12,5\n,,\n1,A,6\n")
    rows, _ = listing(cli, "IBk")
    assert [rows[0][:3], rows[2][:3]] == [["1", "1:?", "2:q"], ["3", "1:?", "1:p"]]


def test_a_listing_shows_values_that_the_model_cannot_use(cli, write):
    write("id,room,size\nX7,B,9\n")
    rows, warnings = listing(cli, WITHOUT_ID.replace("-F", "-- -F"), "1,2")
    assert (rows[0][2], rows[0][-2:]) == ("2:q", ["X7", "B"])
    assert warnings.count("\n") == 1
    assert "1 in 'room', such as 'B'" in warnings


def test_a_new_class_value_is_refused(cli, write):
    write("id,room,size,class\n5,A,1,p\n6,A,1,r\n")
    result = cli("IBk -t train.csv -T new.csv")
    assert (result.status, result.out) == (1, "")
    assert "new.csv does not fit the model. Row 2 has the label 'r'" in result.err


@pytest.mark.parametrize(
    "scheme",
    [
        WITHOUT_ID,
        r'Vote -B "FilteredClassifier -F \"Remove -R 1\" -W IBk"',
        'Bagging -I 3 -W FilteredClassifier -- -F "Remove -R 1" -W IBk',
        r'FilteredClassifier -F "MultiFilter -F Normalize -F \"Remove -R 1\"" -W IBk',
        'AttributeSelectedClassifier -E ReliefFAttributeEval -S "Ranker -N 2" -W IBk',
    ],
)
def test_a_model_needs_only_the_columns_that_it_uses(tmp_path, write, scheme):
    write("room,size\n12,9\n")
    model = wekalike.Classifier.from_spec(scheme).fit(wekalike.read_data(tmp_path / "train.csv"))
    rows = wekalike.read_data(tmp_path / "new.csv", like=model)
    assert rows.header.attributes == model.header.attributes
    assert model.predict_labels(rows) == ["q"]


def test_new_documents_reach_a_word_vector(cli, tmp_path, write):
    (tmp_path / "train.csv").write_text(
        "text,class\ngood fun,p\nvery good,p\nbad plot,q\nso bad,q\n"
    )
    write("text,class\nbad acting,q\ngood acting,p\n")
    chain = 'MultiFilter -F "NominalToString -C 1" -F StringToWordVector'
    rows, warnings = listing(cli, f"FilteredClassifier -- -F '{chain}' -W NaiveBayesMultinomial")
    assert ([row[2] for row in rows], warnings) == (["2:q", "1:p"], "")


def test_a_second_batch_is_read_by_the_same_rules(cli, tmp_path, write):
    write("size,room\n9,B\n")
    result = cli("Remove -R 1 -c last -b -i train.csv -o a.arff -r new.csv -s b.arff")
    assert "1 in 'room'" in result.err
    assert (tmp_path / "b.arff").read_text().split()[-1] == "?,9,?"


def test_rows_without_a_class_cannot_update_a_model(cli, write):
    write("id,room,size\n5,A,1\n")
    cli("IBk -t train.csv -no-cv -d m.model")
    assert "nothing to learn" in cli("-l m.model -t new.csv -T new.csv").err


def test_an_updateable_scheme_saves_a_model_that_is_trained_as_its_folds(cli, tmp_path, load):
    cli("NaiveBayesUpdateable -t iris.arff -no-cv -d m.model")
    in_one_batch = wekalike.Classifier.from_spec("NaiveBayesUpdateable").fit(load("iris"))
    assert str(wekalike.load_model(tmp_path / "m.model")) == str(in_one_batch)
