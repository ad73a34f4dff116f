import pytest

from wekalike import OptionError, load_model, save_model
from wekalike.filters import StringToWordVector
from wekalike.stemmers import SnowballStemmer
from wekalike.stopwords import Rainbow
from wekalike.tokenizers import CharacterNGramTokenizer

TEXTS = "text string|c {p}"


def test_snowball_stems_by_language():
    assert [SnowballStemmer().stem(word) for word in ("running", "ponies")] == ["run", "poni"]
    assert SnowballStemmer(algorithm="german").stem("katzen") == "katz"
    with pytest.raises(OptionError, match="english"):
        SnowballStemmer(algorithm="englsh")


def test_rainbow_knows_stop_words_in_any_letter_case():
    words = ["The", " was ", "ll", "don't", "cat", "#"]
    assert list(map(Rainbow().matcher(), words)) == [True, True, True, False, False, False]


def test_stop_words_are_tested_before_they_are_stemmed(table, tmp_path):
    scheme = StringToWordVector(stemmer=SnowballStemmer(), stopwords=Rainbow(), counts=True)
    data = table(TEXTS, "'this was being cats cat',p|'beings cans',p")
    fitted, output = scheme.fit(data)
    assert output.header.names == ("c", "be", "can", "cat")
    assert output.x.tolist() == [[0, 0, 2], [1, 1, 0]]
    save_model(fitted, tmp_path / "words.model")
    assert load_model(tmp_path / "words.model").transform(data).x.tolist() == output.x.tolist()


def test_character_n_grams_keep_blanks_and_whole_characters():
    assert CharacterNGramTokenizer(shortest=2).tokens("a \U0001f642") == [
        "a ",
        " \U0001f642",
        "a \U0001f642",
    ]
    assert CharacterNGramTokenizer(shortest=3, longest=1).tokens("abcd") == ["abc", "bcd"]
