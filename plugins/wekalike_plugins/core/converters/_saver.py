"""What the savers share: `-i` and `-o`."""

import sys
from typing import Annotated, BinaryIO, ClassVar

from wekalike.plugin import FILE, Dataset, Option
from wekalike.plugin.files import Command, check_output_name, open_output, read_input
from wekalike.plugin.options import output_codec


class Saver(Command):
    endings: ClassVar[tuple[str, ...]]
    """Those of the names of its format."""

    input: Annotated[
        str | None,
        Option("-i", "The data file to read; ARFF on standard input if none.", codec=FILE),
    ] = None
    output: Annotated[
        str | None,
        Option(
            "-o", "The file to write; standard output if none.", codec=output_codec(replaces="-i")
        ),
    ] = None

    def run(self) -> None:
        check_output_name(self.output, type(self).__name__, self.endings)
        data = read_input(self.input)
        if self.output is None:
            self.write(data, sys.stdout.buffer)
            return
        with open_output(self.output, compress=self.compresses()) as stream:
            self.write(data, stream)

    @classmethod
    def as_python(cls, words: list[str]) -> str | None:
        saver = cls.from_options(words)
        if not (saver.input and saver.output):
            return None
        return f"wekalike.write_data(wekalike.read_data({saver.input!r}), {saver.output!r})"

    def write(self, data: Dataset, stream: BinaryIO) -> None:
        raise NotImplementedError

    def compresses(self) -> bool:
        """Whether to gzip a file whose name does not end in `.gz`."""
        return False
