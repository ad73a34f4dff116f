"""WEKA's other way to start an associator."""

from wekalike.plugin.associations import Associator
from wekalike.plugin.files import Command
from wekalike.plugin.kinds import kind_of


class AssociatorEvaluation(Command):
    """Runs the associator that its first word names, as that name alone would."""

    @classmethod
    def main(cls, words: list[str]) -> None:
        scheme = type(Associator.from_spec(words[:1]))
        kind_of(scheme).run(scheme, words[1:])

    @classmethod
    def as_python(cls, words: list[str]) -> str | None:
        scheme = type(Associator.from_spec(words[:1]))
        return kind_of(scheme).as_python(scheme, words[1:])
