"""Schemes that are programs of their own, such as the converters."""

from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import SchemeKind
from wekalike.scheme.paths import declare_options


class Command(Scheme):
    """`wekalike NAME words...` calls `main(words)`, and `-h` lists the declared options."""

    @classmethod
    def main(cls, words: list[str]) -> None:
        """Override this to take words that are not options, such as a leading file name."""
        command = cls.from_options(words)
        declare_options(command)
        command.run()

    def run(self) -> None:
        """Do the work, writing any report to `sys.stdout`."""
        raise NotImplementedError(f"{type(self).__name__} must define run().")

    @classmethod
    def as_python(cls, words: list[str]) -> str | None:
        """Check the words without opening a file; return Python that does the same, if any."""
        cls.from_options(words)
        return None


class CommandKind(SchemeKind):
    base = Command

    def run(self, scheme: type[Command], words: list[str]) -> None:
        scheme.main(words)

    def as_python(self, scheme: type[Command], words: list[str]) -> str | None:
        from wekalike.porting.equivalents import with_variables

        return with_variables(scheme.as_python(words))
