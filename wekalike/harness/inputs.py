"""Reading the data files that a command line names."""

import re

from wekalike.data import Dataset, Header
from wekalike.errors import DataError, OptionError
from wekalike.formats import read_data


def read_training_data(path: str, class_word: str | None = None) -> Dataset:
    """The class is the one that `-c` names, else the file's own, else the last attribute."""
    data = read_data(path)
    if class_word is None:
        return data.with_default_class()
    return data.with_class(class_index(data.header, class_word))


def class_index(header: Header, word: str) -> int:
    count = len(header.attributes)
    positions = {"first": 0, "last": count - 1, "-1": count - 1}
    if word.lower() in positions:
        return positions[word.lower()]
    if not re.fullmatch(r"[+-]?[0-9]{1,10}", word):
        try:
            return header.index_of(word)
        except DataError as error:
            raise OptionError(f"-c: {error}") from None
    if not 1 <= int(word) <= count:
        raise OptionError(f"-c {word} is out of range: the attributes run from 1 to {count}.")
    return int(word) - 1
