"""Schemes that are programs of their own, such as the converters."""

from typing import ClassVar

from wekalike.scheme.base import Scheme
from wekalike.scheme.paths import declare_options


class Command(Scheme):
    """`wekalike NAME words...` calls `main(words)`, and `-h` lists the declared options."""

    general_options: ClassVar[type[Scheme] | None] = None
    """Options that `main` takes besides the scheme's own, for help to list."""

    @classmethod
    def main(cls, words: list[str]) -> None:
        """Override this to take words that are not options, such as a leading file name."""
        command = cls.from_options(words)
        declare_options(command)
        command.run()

    def run(self) -> None:
        """Do the work, writing any report to `sys.stdout`."""
        raise NotImplementedError(f"{type(self).__name__} must define run().")
