"""Texts as bags of words."""

from dataclasses import replace
from typing import Annotated, Literal, Self

import numpy as np

from wekalike.plugin import (
    RANGE,
    Attribute,
    DataError,
    Dataset,
    Filter,
    FilterModel,
    Floats,
    Handles,
    Header,
    Ints,
    Kind,
    Option,
    SparseCells,
    Stemmer,
    Stopwords,
    Tokenizer,
    default_scheme,
)
from wekalike.plugin.files import write_text
from wekalike.plugin.java import java_text, log, round_half_up, total
from wekalike.plugin.options import OUTPUT_FILE, range_indices
from wekalike_plugins.common.options import InvertColumns, with_empty_value
from wekalike_plugins.common.recoding import append_columns
from wekalike_plugins.filters._dictionary import DictionaryRules
from wekalike_plugins.filters._sampling import rows_by_class
from wekalike_plugins.filters._word_counts import WordCounts, WordReader
from wekalike_plugins.filters.all_filter import Unchanged


class WordVectors(FilterModel):
    output: Header  # the attributes that are not text, and then the words
    text_columns: Ints
    other_columns: Ints
    prefix: str
    tokenizer: Tokenizer
    lower_case: bool
    stemmer: Stemmer
    uses_counts: bool
    takes_logs: bool
    word_weights: Floats | None  # the inverse document frequencies
    mean_length: float | None  # what every row is scaled to
    stop_tokens: tuple[str, ...] = ()  # whose stems are among the words

    def transform(self, data: Dataset) -> Dataset:
        words = self.word_values(data)
        if self.mean_length is not None:
            lengths = _lengths(words)[words.entry_rows()]
            scaled = words.values * self.mean_length / np.where(lengths > 0, lengths, 1)
            words = replace(words, values=scaled)
        all_sparse = np.ones(len(data), dtype=bool)
        return append_columns(data.select(self.other_columns), self.output, words, all_sparse)

    def word_values(self, data: Dataset) -> SparseCells:
        """The cells of the word attributes, before rows are scaled."""
        reader = WordReader(self.tokenizer, self.lower_case, self.stemmer)
        names = self.output.names[len(self.other_columns) :]
        counted = reader.read(data, self.text_columns)._replace(stop_tokens=self.stop_tokens)
        words = counted.of(name[len(self.prefix) :] for name in names)
        values = words.values if self.uses_counts else np.ones(len(words.values))
        if self.takes_logs:
            values = log(values + 1)
        if self.word_weights is not None:
            values = values * self.word_weights[words.columns]
        return replace(words, values=values)

    def validate(self, header: Header) -> None:
        strings = [at for at, each in enumerate(header.attributes) if each.kind is Kind.STRING]
        if self.text_columns.ndim != 1 or not np.isin(self.text_columns, strings).all():
            raise ValueError("the text columns are not strings")
        words = len(self.output.attributes) - len(self.other_columns)
        if self.word_weights is not None and self.word_weights.shape != (words,):
            raise ValueError("the weights do not fit the words")
        super().validate(header)


class StringToWordVector(Filter):
    """Replaces string attributes by one numeric attribute per word, in sparse rows.

    The dictionary comes from the first batch: the most frequent words of each class, or of all
    rows if there is no nominal class. The other attributes move to the front.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import NominalToString, StringToWordVector
    >>> _, texts = NominalToString(columns="1").fit(wekalike.load_dataset("weather.nominal"))
    >>> StringToWordVector().fit(texts)[1].header.names[-3:]
    ('overcast', 'rainy', 'sunny')
    """

    handles = Filter.handles & ~Handles.ATTRIBUTE_WEIGHTS

    columns: Annotated[
        str, Option("-R", "The attributes whose strings are the text.", codec=RANGE)
    ] = "first-last"
    invert: InvertColumns = False
    prefix: Annotated[str, Option("-P", "Put this before each word to name its attribute.")] = ""
    words_to_keep: Annotated[
        int, Option("-W", "The words to keep per class; ties can add more.", min=1)
    ] = 1000
    prune_rate: Annotated[
        float,
        Option(
            "-prune-rate",
            "Forget words below -M each time this percentage of the rows is read; -1 for never.",
            min=-100,
            max=100,
        ),
    ] = -1.0
    counts: Annotated[bool, Option("-C", "Output how often a word occurs, not just 1.")] = False
    tf_transform: Annotated[bool, Option("-T", "Turn each value x into ln(1 + x).")] = False
    idf_transform: Annotated[
        bool, Option("-I", "Multiply by ln(rows / rows that have the word).")
    ] = False
    normalize: Annotated[
        Literal[0, 1, 2],
        Option("-N", "1 or 2 scales every row to the mean length of the first batch's rows."),
    ] = 0
    lower_case: Annotated[bool, Option("-L", "Turn all words into lower case.")] = False
    stemmer: Annotated[Stemmer, Option("-stemmer", "The stemmer.")] = default_scheme("NullStemmer")
    stopwords: Annotated[
        Stopwords, Option("-stopwords-handler", "The words to ignore, before stemming.")
    ] = default_scheme("stopwords.Null")
    min_count: Annotated[int, Option("-M", "How often a word must occur, per class.")] = 1
    ignore_class: Annotated[
        bool, Option("-O", "Apply -W and -M to all rows together, not per class.")
    ] = False
    tokenizer: Annotated[Tokenizer, Option("-tokenizer", "How to cut a text into words.")] = (
        default_scheme("WordTokenizer")
    )
    dictionary_file: Annotated[
        str | None, Option("-dictionary", "Write the words to this file.", codec=OUTPUT_FILE)
    ] = None

    def train(self, data: Dataset) -> FilterModel:
        attributes = data.header.attributes
        is_text = np.array([each.kind is Kind.STRING for each in attributes], dtype=bool)
        if not is_text.any():
            return Unchanged()
        is_text[range_indices(self.columns, data.header.names, invert=not self.invert)] = False
        text_columns, other_columns = np.flatnonzero(is_text), np.flatnonzero(~is_text)
        counted = WordReader(self.tokenizer, self.lower_case, self.stemmer).read(data, text_columns)
        stop_tokens = tuple(filter(self.stopwords.matcher(), counted.tokens))
        counted = counted._replace(stop_tokens=stop_tokens)
        dictionary, rows = self._dictionary(data, counted)
        model = WordVectors(
            output=self._output(data.select(other_columns).header, list(dictionary)),
            text_columns=text_columns,
            other_columns=other_columns,
            prefix=self.prefix,
            tokenizer=self.tokenizer,
            lower_case=self.lower_case,
            stemmer=self.stemmer,
            uses_counts=self.counts,
            takes_logs=self.tf_transform,
            word_weights=(
                log(rows / np.array(list(dictionary.values()))) if self.idf_transform else None
            ),
            mean_length=None,
            stop_tokens=counted.stop_tokens_of(dictionary),
        )
        if self.normalize and len(data):
            model = replace(model, mean_length=_mean_length(model.word_values(data)))
        if self.dictionary_file:
            write_text(self.dictionary_file, _dictionary_text(dictionary, rows, model.mean_length))
        return model

    def as_trained(self, model: FilterModel) -> Self:
        if not isinstance(model, WordVectors):
            return self
        listed = model.other_columns if self.invert else model.text_columns
        return self.replace(columns=",".join(str(column + 1) for column in listed))

    def options(self) -> list[str]:
        return with_empty_value(self, super().options(), "columns")

    def _dictionary(self, data: Dataset, counted: WordCounts) -> tuple[dict[str, int], int]:
        """The words with the number of rows that have each, and the number of rows counted."""
        header = data.header
        has_labels = header.class_index is not None and header.class_attribute.is_nominal
        by_class = has_labels and not self.ignore_class
        groups = rows_by_class(data) if by_class else [np.arange(len(data))]
        interval = round_half_up(self.prune_rate / 100 * len(data))
        rules = DictionaryRules(self.words_to_keep, self.min_count, interval)
        return rules.choose(counted, groups), sum(map(len, groups))

    def _output(self, others: Header, words: list[str]) -> Header:
        names = [self.prefix + word for word in words]
        if taken := set(others.names).intersection(names):
            raise DataError(
                f"The word {min(taken)!r} is the name of an attribute as well. "
                "Give the words a prefix, as with -P w_."
            )
        return replace(others, attributes=(*others.attributes, *map(Attribute, names)))


def _lengths(words: SparseCells) -> Floats:
    squares = np.bincount(words.entry_rows(), words.values * words.values, words.shape[0])
    return np.sqrt(squares, dtype=np.float64)


def _mean_length(words: SparseCells) -> float:
    mean = total(_lengths(words)) / words.shape[0]
    if mean == 0:
        raise DataError("StringToWordVector -N has nothing to scale to: all word values are 0.")
    return mean


def _dictionary_text(dictionary: dict[str, int], rows: int, mean_length: float | None) -> str:
    lines = [f"@@@numDocs={rows}@@@"]
    if mean_length is not None:
        lines.append(f"@@@{java_text(mean_length)}@@@")
    lines += (f"{word},{count}" for word, count in dictionary.items())
    return "\n".join(lines) + "\n"
