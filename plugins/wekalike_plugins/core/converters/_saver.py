"""What the savers share: `-i`, `-o`, and the extension that the output's name is given."""

import sys
from pathlib import Path
from typing import Annotated, BinaryIO, ClassVar

from wekalike.plugin import (
    FILE,
    Command,
    Dataset,
    Option,
    OptionError,
    open_output,
    read_input,
    warn,
)


class Saver(Command):
    extension: ClassVar[str]

    input: Annotated[
        str | None,
        Option("-i", "The data file to read; ARFF on standard input if none.", codec=FILE),
    ] = None
    output: Annotated[
        str | None, Option("-o", "The file to write; standard output if none.", codec=FILE)
    ] = None

    def run(self) -> None:
        data = read_input(self.input)
        if self.output is None:
            self.write(data, sys.stdout.buffer)
            return
        with open_output(self._output_path(self.output), compress=self.compresses()) as stream:
            self.write(data, stream)

    def write(self, data: Dataset, stream: BinaryIO) -> None:
        raise NotImplementedError

    def compresses(self) -> bool:
        """Whether to gzip a file whose name does not end in `.gz`."""
        return False

    def _output_path(self, given: str) -> Path:
        """As in WEKA, another extension gives way to the format's own."""
        path = Path(given)
        is_special = path.exists() and not path.is_file()
        if is_special or path.name.lower().removesuffix(".gz").endswith(self.extension):
            return path
        renamed = path.with_suffix(self.extension)
        if self.input and renamed.exists() and renamed.samefile(self.input):
            raise OptionError(
                f"-o {given} would become {renamed}, which is the input. "
                f"Give the output a name of its own that ends in {self.extension}."
            )
        warn(f"Writing {renamed} and not {given}, since the name must end in {self.extension}.")
        return renamed
