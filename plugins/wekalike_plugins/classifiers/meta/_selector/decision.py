"""Which candidate was chosen, and on what evidence."""

from typing import Literal

from wekalike.plugin import Classifier, Record
from wekalike_plugins.classifiers.meta._selector.attributes import ATTRIBUTE_NAMES
from wekalike_plugins.classifiers.meta._selector.ensembles import ENSEMBLES, FOREST
from wekalike_plugins.classifiers.meta._selector.metatree import Hints
from wekalike_plugins.classifiers.meta._selector.race import Race

Mode = Literal["race", "metatree", "rules", "vote"]
RACING_MODES = ("race", "vote")


class EnsembleDecision(Record):
    mode: Mode
    field: tuple[Classifier, ...]  # The four ensembles, then the user's own candidates.
    hints: Hints | None  # None, like the race, if there were too few rows.
    race: Race | None

    @property
    def names(self) -> list[str]:
        """What the report calls each candidate. The user's own are numbered."""
        others = enumerate(self.field[len(ENSEMBLES) :], 1)
        return [*ENSEMBLES, *(f"{type(scheme).__name__} #{number}" for number, scheme in others)]

    @property
    def lacks_rows(self) -> bool:
        return (self.race if self.mode in RACING_MODES else self.hints) is None

    @property
    def chosen(self) -> list[int]:
        """Places among the candidates, the best first. Only a vote has more than one."""
        if self.race is not None:
            close = self.race.within(1)
            return close if self.mode == "vote" else close[:1]
        if self.hints is None or self.lacks_rows:
            return [ENSEMBLES.index(FOREST)]
        hint = self.hints.metatree if self.mode == "metatree" else self.hints.published
        return [ENSEMBLES.index(hint.ensemble)]

    def validate(self) -> None:
        if len(self.field) < len(ENSEMBLES):
            raise ValueError("the candidates lack an ensemble")
        if self.race is not None:
            self.race.validate(len(self.field))
        if self.hints is not None:
            hinted = {self.hints.metatree.ensemble, self.hints.published.ensemble}
            if len(self.hints.values) != len(ATTRIBUTE_NAMES) or not hinted <= set(ENSEMBLES):
                raise ValueError("the hints are not about the four ensembles")
