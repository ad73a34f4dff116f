import pytest

PREDICTING = "InputMappedClassifier -M -classifications CSV"


@pytest.fixture(autouse=True)
def _training_file(tmp_path):
    (tmp_path / "train.csv").write_text("colour,size,class\nred,1,p\nblue,5,q\nblue,9,r\n")


def predicted(result):
    assert result.status == 0, result.err
    return [line.split(",")[2] for line in result.out.splitlines() if line[:1].isdigit()]


@pytest.mark.parametrize(("options", "expected"), [("", "2:q"), ("-I", "2:q"), ("-I -trim", "3:r")])
def test_names_match_as_the_options_say(cli, tmp_path, options, expected):
    (tmp_path / "test.arff").write_text(
        "@relation t\n@attribute ' SIZE' real\n@attribute colour {blue,red}\n@data\n9,blue\n"
    )
    result = cli(f"{PREDICTING} -t train.csv -T test.arff {options} -W NaiveBayes")
    assert predicted(result) == [expected]


def test_a_csv_test_file_may_have_any_header(cli, tmp_path):
    (tmp_path / "test.csv").write_text("size,colour\n9,green\n1,red\n")
    assert predicted(cli(f"{PREDICTING} -t train.csv -T test.csv -W IBk")) == ["3:r", "1:p"]


def test_a_saved_model_brings_its_own_header(cli, tmp_path):
    cli("IBk -t train.csv -no-cv -d saved.model")
    (tmp_path / "other.csv").write_text("size,class\n9,r\n1,p\n")
    result = cli(f"{PREDICTING} -L saved.model -t other.csv -T other.csv")
    assert predicted(result) == ["3:r", "1:p"]


def test_a_csv_test_file_takes_the_models_types(cli, tmp_path):
    (tmp_path / "rooms.csv").write_text("room,class\nA1,p\n7,q\n")
    (tmp_path / "test.csv").write_text("ROOM\n7\n")
    assert predicted(cli(f"{PREDICTING} -I -t rooms.csv -T test.csv -W IBk")) == ["2:q"]


def test_text_among_numbers_spoils_no_other_row(cli, tmp_path):
    (tmp_path / "test.csv").write_text("size,colour\n9,blue\nlarge,red\n5,blue\n")
    result = cli(f"{PREDICTING} -t train.csv -T test.csv -W IBk")
    assert predicted(result) == ["3:r", "1:p", "2:q"]
    assert "'large'" in result.err


def test_a_new_class_value_is_missing_with_a_warning(cli, tmp_path):
    (tmp_path / "test.csv").write_text("colour,size,class\nred,1,other\n")
    result = cli(f"{PREDICTING} -t train.csv -T test.csv -W IBk")
    assert predicted(result) == ["1:p"]
    assert "1 in 'class', such as 'other'" in result.err
