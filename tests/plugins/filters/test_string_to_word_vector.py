import pytest

from wekalike import Classifier, Filter, WekalikeError, cross_validate
from wekalike_plugins.filters import _word_counts

TEXT = "text string|class {p,q}"
ROWS = "'b a a',p|'a c',p|'B c c a',q"
FROM_THE_EXPLORER = (
    "weka.filters.unsupervised.attribute.StringToWordVector -R first-last -W 1000 -prune-rate -1.0 "
    "-N 0 -stemmer weka.core.stemmers.NullStemmer -stopwords-handler weka.core.stopwords.Null -M 1 "
    r'-tokenizer "weka.core.tokenizers.WordTokenizer -delimiters \" \\r\\n\\t.,;:\\\'\\\"()?!\""'
)


def words_of(attributes):
    return [each.removesuffix(" numeric") for each in attributes.split("|")[1:]]


def test_the_explorer_spells_out_the_defaults():
    assert Filter.from_spec(FROM_THE_EXPLORER) == Filter.from_spec("StringToWordVector")
    assert Filter.from_spec("StringToWordVector").spec() == FROM_THE_EXPLORER


@pytest.mark.parametrize(
    ("options", "words", "last_row"),
    [
        ("", "a b c B", "{0 q,1 1,3 1,4 1}"),
        ("-O", "B a b c", "{0 q,1 1,2 1,4 1}"),
        ("-L -C", "a b c", "{0 q,1 1,2 1,3 2}"),
        ("-W 1 -C -I", "a c", "{0 q,2 0.81093}"),
        ("-O -M 3 -prune-rate 67 -P w_", "w_a", "{0 q,1 1}"),
    ],
)
@pytest.mark.parametrize("block_tokens", [1, 1000])
def test_words_and_values(filtered, monkeypatch, options, words, last_row, block_tokens):
    monkeypatch.setattr(_word_counts, "_BLOCK_TOKENS", block_tokens)
    attributes, rows = filtered(f"StringToWordVector {options}", TEXT, ROWS)
    assert (words_of(attributes), rows.split("|")[-1]) == (words.split(), last_row)


def test_a_later_batch_has_the_first_one_s_words(filtered):
    _, rows = filtered("StringToWordVector -C", TEXT, ROWS, "'new c c',p|?,q|'',?")
    assert rows == "{3 2}|{0 q}|{0 ?}"


def test_words_of_held_out_rows_stay_out_of_the_dictionary(table):
    fitted, _ = Filter.from_spec("StringToWordVector").fit(table(TEXT, ROWS).take([1]))
    assert fitted.output.names == ("class", "a", "c")


def test_stop_words_and_the_dictionary_file(filtered, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stop.txt").write_bytes(b"\xef\xbb\xbfb \r\n# a\r\nC\r\n")
    handler = '-stopwords-handler "WordsFromFile -stopwords stop.txt"'
    filtered(f"StringToWordVector -dictionary words.txt {handler}", TEXT, ROWS)
    assert (tmp_path / "words.txt").read_text() == "@@@numDocs=3@@@\na,3\n"


def test_a_word_s_rows_are_counted_in_all_classes_and_before_pruning(filtered, tmp_path):
    rows = "'a',p|'a a b',p|'b b',q|'a b b',q"
    words = tmp_path / "words.txt"
    filtered(f"StringToWordVector -M 2 -prune-rate 25 -dictionary {words.as_posix()}", TEXT, rows)
    assert words.read_text().split()[1:] == ["a,3", "b,3"]


@pytest.mark.parametrize("options", ["-W NaiveBayes", "-o -v -W ZeroR", "-W MLP -- -N 1"])
def test_the_dictionary_file_is_that_of_the_full_model(cli, tmp_path, options):
    rows = "".join(f"w{row},{'pq'[row % 2]}\n" for row in range(12))
    header = "@relation r\n@attribute text string\n@attribute class {p,q}\n@data\n"
    (tmp_path / "texts.arff").write_text(header + rows)
    cli(f"FilteredClassifier -t texts.arff -F 'StringToWordVector -dictionary d.txt' {options}")
    first, *words = (tmp_path / "d.txt").read_text().split()
    assert (first, len(words)) == ("@@@numDocs=12@@@", 12)


def test_folds_write_no_dictionary_and_an_ensemble_its_first_member_s(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = table(TEXT, "|".join(f"w{row},{'pq'[row % 2]}" for row in range(12)))
    member = 'FilteredClassifier -F "StringToWordVector -dictionary d.txt" -W ZeroR'
    cross_validate(member, data, folds=3)
    assert not (tmp_path / "d.txt").exists()
    first = Classifier.from_spec(f"Bagging -W {member.replace(' ', ' -- ', 1)}").fit(data)
    words = [line.split(",")[0] for line in (tmp_path / "d.txt").read_text().split()[1:]]
    assert words == list(first.model.members[0].model.filter.output.names[1:])


def test_a_word_that_names_an_attribute_needs_a_prefix(filtered):
    with pytest.raises(WekalikeError, match="-P"):
        filtered("StringToWordVector", TEXT, "'first class',p")
