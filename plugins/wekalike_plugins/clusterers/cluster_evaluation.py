"""WEKA's other way to start a clusterer."""

from wekalike.plugin.clustering import Clusterer
from wekalike.plugin.files import Command
from wekalike.plugin.kinds import kind_of


class ClusterEvaluation(Command):
    """Runs the clusterer that its first word names, as that name alone would."""

    @classmethod
    def main(cls, words: list[str]) -> None:
        scheme = type(Clusterer.from_spec(words[:1]))
        kind_of(scheme).run(scheme, words[1:])

    @classmethod
    def as_python(cls, words: list[str]) -> str | None:
        scheme = type(Clusterer.from_spec(words[:1]))
        return kind_of(scheme).as_python(scheme, words[1:])
