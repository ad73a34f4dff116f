"""WEKA's other way to start a scheme: an evaluation class, with the scheme as its first word."""

from typing import ClassVar

from wekalike.plugin import Scheme
from wekalike.plugin.files import Command
from wekalike.plugin.kinds import kind_of


class Launcher(Command):
    launched: ClassVar[type[Scheme]]
    """The base of the schemes that it starts."""

    @classmethod
    def main(cls, words: list[str]) -> None:
        scheme = type(cls.launched.from_spec(words[:1]))
        kind_of(scheme).run(scheme, words[1:])

    @classmethod
    def as_python(cls, words: list[str]) -> str | None:
        scheme = type(cls.launched.from_spec(words[:1]))
        return kind_of(scheme).as_python(scheme, words[1:])
