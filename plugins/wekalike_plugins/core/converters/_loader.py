"""What the loaders share: a file's name comes first, and ARFF goes to standard output."""

import sys
from typing import Annotated, ClassVar, Self

from wekalike.plugin import Dataset, Option, OptionError
from wekalike.plugin.files import Command, write_arff

Decimals = Annotated[
    int | None, Option("-decimal", "Round the numbers to this many decimals.", min=0, max=1000)
]


class Loader(Command):
    blank_line: ClassVar[bool] = True
    """Whether WEKA's command of this name prints one after `@data`."""

    decimals: Decimals = None

    @classmethod
    def main(cls, words: list[str]) -> None:
        loader = cls._parse(words)
        data = loader.load(words[0])
        write_arff(data, sys.stdout.buffer, decimals=loader.decimals, blank_line=cls.blank_line)

    @classmethod
    def as_python(cls, words: list[str]) -> str:
        cls._parse(words)
        return f"wekalike.read_data({words[0]!r})"

    @classmethod
    def _parse(cls, words: list[str]) -> Self:
        if not words or words[0].startswith("-"):
            raise OptionError(f"Name the file first: wekalike {cls.__name__} FILE [options]")
        return cls.from_options(words[1:])

    def load(self, path: str) -> Dataset:
        raise NotImplementedError
