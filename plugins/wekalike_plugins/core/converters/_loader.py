"""What the loaders share: a file's name comes first, and ARFF goes to standard output."""

import sys
from typing import Annotated, ClassVar

from wekalike.plugin import Command, Dataset, Option, OptionError, write_arff

Decimals = Annotated[
    int, Option("-decimal", "The most decimals of the numbers written.", min=0, max=1000)
]


class Loader(Command):
    blank_line: ClassVar[bool] = True
    """Whether WEKA's command of this name prints one after `@data`."""

    @classmethod
    def main(cls, words: list[str]) -> None:
        if not words or words[0].startswith("-"):
            raise OptionError(f"Name the file first: wekalike {cls.__name__} FILE [options]")
        loader = cls.from_options(words[1:])
        data = loader.load(words[0])
        decimals = loader.printed_decimals()
        write_arff(data, sys.stdout.buffer, decimals=decimals, blank_line=cls.blank_line)

    def load(self, path: str) -> Dataset:
        raise NotImplementedError

    def printed_decimals(self) -> int:
        return 6
