"""Saying which ensemble suits a data set, without building it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from wekalike.data import Dataset
from wekalike.data.dataset import require_dataset
from wekalike.errors import CapabilityError
from wekalike.files import PathLike
from wekalike.learners.classifier import Classifier
from wekalike_plugins.classifiers.meta.ensemble_selector import (
    EnsembleDecision,
    EnsembleSelector,
    Hint,
    Hints,
    MetaAttributes,
    MetaCondition,
    Race,
    decision_text,
    too_few_rows_text,
)


@dataclass(frozen=True, repr=False)
class Advice:
    """What `advise` found. `print` it for the report."""

    decision: EnsembleDecision
    seconds: list[float]  # By candidate.

    @property
    def winner(self) -> Classifier:
        """At full size, and ready to fit."""
        return self.decision.field[self.decision.chosen[0]]

    @property
    def verdict(self) -> str:
        """One of "clear", "likely", "too close to call" and "too few rows"."""
        return "too few rows" if self.decision.race is None else self.decision.race.verdict

    @property
    def meta_attributes(self) -> MetaAttributes | None:
        return None if self.decision.hints is None else self.decision.hints.attributes

    def __str__(self) -> str:
        return decision_text(self.decision, self.seconds)

    def __repr__(self) -> str:
        return f"<Advice: {self.decision.names[self.decision.chosen[0]]}, {self.verdict}>"

    def as_dict(self) -> dict[str, Any]:
        """Everything in the report, as plain values."""
        decision = self.decision
        hints, race = decision.hints, decision.race
        winner, *close = (
            decision.names[place] for place in (race.within(1) if race else decision.chosen)
        )
        return {
            "meta_attributes": self.meta_attributes,
            "hints": _hints_dict(hints) if hints else None,
            "race": self._race_dict(race) if race else None,
            "verdict": self.verdict,
            "winner": winner,
            "close": close,
            "hint_confirmed": hints.metatree.ensemble == winner if hints and race else None,
            "note": too_few_rows_text(decision) if decision.lacks_rows else None,
            "scheme": str(self.winner),
        }

    def _race_dict(self, race: Race) -> dict[str, Any]:
        standings = [
            {
                "name": self.decision.names[standing.candidate],
                "accuracy": standing.accuracy,
                "behind": standing.behind,
                "standard_error": standing.standard_error,
                "seconds": self.seconds[standing.candidate],
            }
            for standing in race.standings
        ]
        return {**vars(race.course), "standings": standings}


def advise(
    data: Dataset,
    *,
    candidates: Sequence[Classifier | str] = (),
    effort: int | None = None,
    budget: float | None = None,
    metatree: PathLike | None = None,
    seed: int = 1,
) -> Advice:
    """Describe the data, ask the meta-tree, and race the ensembles.

    The keywords are those of EnsembleSelector, but by default the race is the short one.
    """
    data = require_dataset(data).with_default_class()
    target = data.header.class_attribute
    if target.is_numeric:
        raise CapabilityError(
            f"The advice needs a class of labels, and {target.name!r} is {target.kind.value}. "
            "Choose another class with -c, or convert it with the NumericToNominal filter."
        )
    selector = EnsembleSelector(
        candidates=tuple(
            Classifier.from_spec(each) if isinstance(each, str) else each for each in candidates
        ),
        effort=0 if effort is None and budget is None else effort,
        budget=budget,
        metatree=None if metatree is None else os.fspath(metatree),
        seed=seed,
    )
    return Advice(*selector.decide(selector.admit(data)))


def _hints_dict(hints: Hints) -> dict[str, Any]:
    return {
        "metatree": _hint_dict(hints.metatree),
        "published": _hint_dict(hints.published),
        "metatree_record": dict(vars(hints.record)),
        "outside_range": [_condition_dict(condition) for condition in hints.unfamiliar],
    }


def _hint_dict(hint: Hint) -> dict[str, Any]:
    return {"ensemble": hint.ensemble, "rule": [_condition_dict(each) for each in hint.rule]}


def _condition_dict(condition: MetaCondition) -> dict[str, Any]:
    return {**vars(condition), "operator": condition.operator}
