"""A StringToWordVector that WEKA saved."""

import numpy as np

from wekalike.plugin import FittedFilter, Header, Kind, Stopwords, Tokenizer
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike.plugin.java import log
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.from_java import (
    fitted_filter,
    input_header,
    output_header,
    part_of,
    range_options,
)
from wekalike_plugins.core.stemmers.null_stemmer import NullStemmer
from wekalike_plugins.core.stopwords.null import Null
from wekalike_plugins.core.stopwords.rainbow import Rainbow
from wekalike_plugins.core.stopwords.words_from_file import WordsFromFile
from wekalike_plugins.core.tokenizers.alphabetic_tokenizer import AlphabeticTokenizer
from wekalike_plugins.core.tokenizers.character_n_gram_tokenizer import CharacterNGramTokenizer
from wekalike_plugins.core.tokenizers.n_gram_tokenizer import NGramTokenizer
from wekalike_plugins.core.tokenizers.word_tokenizer import WordTokenizer
from wekalike_plugins.filters.all_filter import Unchanged
from wekalike_plugins.filters.unsupervised.attribute.string_to_word_vector import (
    StringToWordVector,
    WordVectors,
)

_SIZES = {"longest": "m_NMax", "shortest": "m_NMin"}
_TOKENIZERS: dict[type[Tokenizer], dict[str, str]] = {
    AlphabeticTokenizer: {},
    CharacterNGramTokenizer: _SIZES,
    NGramTokenizer: {"delimiters": "m_Delimiters", **_SIZES},
    WordTokenizer: {"delimiters": "m_Delimiters"},
}


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    builder = saved["m_dictionaryBuilder"]
    scheme = StringToWordVector(
        **options_of(saved, prune_rate="m_PeriodicPruningRate", normalize="m_filterType"),
        **options_of(
            builder,
            prefix="m_Prefix",
            words_to_keep="m_wordsToKeep",
            counts="m_outputCounts",
            tf_transform="m_TFTransform",
            idf_transform="m_IDFTransform",
            lower_case="m_lowerCaseTokens",
            min_count="m_minFrequency",
            ignore_class="m_doNotOperateOnPerClassBasis",
        ),
        **range_options(builder["m_selectedRange"]),
        # Whether WEKA's Snowball stemmer did anything depends on a class path that is not saved.
        stemmer=part_of(builder["m_stemmer"], {NullStemmer: {}}),
        stopwords=_stopwords(builder["m_stopwordsHandler"]),
        tokenizer=part_of(builder["m_tokenizer"], _TOKENIZERS),
    )
    has_text = builder["m_inputContainsStringAttributes"]
    return fitted_filter(saved, scheme, _model(saved, scheme) if has_text else Unchanged())


def _stopwords(saved: JavaObject | None) -> Stopwords:
    """They are for the options alone, since the dictionary has none of them."""
    if saved is None:
        return Null()
    if saved.name == WordsFromFile.full_name():
        return WordsFromFile(file=saved["m_Stopwords"]["path"])
    covered: dict[type[Stopwords], dict[str, str]] = {Null: {}, Rainbow: {}}
    return part_of(saved, covered)


def _model(saved: JavaObject, scheme: StringToWordVector) -> WordVectors:
    builder, output = saved["m_dictionaryBuilder"], output_header(saved)
    is_text = np.array([each.kind is Kind.STRING for each in input_header(saved).attributes])
    is_text[range_indices(scheme.columns, len(is_text), invert=not scheme.invert)] = False
    other_columns = np.flatnonzero(~is_text)
    weights = None
    if scheme.idf_transform:
        entries = builder[
            "m_consolidatedDict"
        ]  # of each word: its place, and the rows that have it
        words = (name.removeprefix(scheme.prefix) for name in output.names[len(other_columns) :])
        weights = log(np.array([builder["m_count"] / int(entries[word][1]) for word in words]))
    return WordVectors(
        output=output,
        text_columns=np.flatnonzero(is_text),
        other_columns=other_columns,
        prefix=scheme.prefix,
        tokenizer=scheme.tokenizer,
        lower_case=scheme.lower_case,
        stemmer=scheme.stemmer,
        uses_counts=scheme.counts,
        takes_logs=scheme.tf_transform,
        word_weights=weights,
        mean_length=builder["m_avgDocLength"] if builder["m_normalize"] else None,
    )
