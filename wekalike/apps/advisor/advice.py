"""Saying which ensemble suits a data set, without building it."""

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from wekalike.data import Dataset
from wekalike.data.dataset import require_dataset
from wekalike.errors import CapabilityError
from wekalike.evaluation.metrics import Scorer, choose_scorer, is_skewed
from wekalike.files import PathLike
from wekalike.learners.classifier import Classifier
from wekalike_plugins.classifiers.meta.ensemble_selector import (
    BASELINE,
    CandidateResult,
    EnsembleDecision,
    EnsembleSelector,
    Hint,
    Hints,
    MetaAttributes,
    MetaCondition,
    Race,
    hint_sections,
    race_sections,
    too_few_rows_text,
)
from wekalike_plugins.classifiers.rules.zero_r import ZeroR
from wekalike_plugins.common.report_text import paragraph, sections_text


@dataclass(frozen=True, repr=False)
class Advice:
    """What `advise` found. `print` it for the report."""

    decision: EnsembleDecision
    seconds: list[float]  # By candidate, and then the baseline's.
    scorer: Scorer
    is_skewed: bool

    @property
    def beats_baseline(self) -> bool:
        """False if no candidate does clearly better than ZeroR, so that none is recommended."""
        return self.decision.race is None or self.decision.race.beats_baseline

    @property
    def winner(self) -> Classifier:
        """At full size, and ready to fit. It is ZeroR if nothing beats that."""
        return self.decision.field[self.decision.chosen[0]] if self.beats_baseline else ZeroR()

    @property
    def verdict(self) -> str:
        """How sure the race is, such as "clear" or "too close to call"; or "too few rows"."""
        return "too few rows" if self.decision.race is None else self.decision.race.verdict

    @property
    def meta_attributes(self) -> MetaAttributes | None:
        return None if self.decision.hints is None else self.decision.hints.attributes

    def __str__(self) -> str:
        race = race_sections(self.decision, self.seconds)
        return sections_text([self._answer_lines(), *race, *hint_sections(self.decision)])

    def __repr__(self) -> str:
        return f"<Advice: {self._leader if self.beats_baseline else 'none'}, {self.verdict}>"

    def as_dict(self) -> dict[str, Any]:
        """Everything in the report, as plain values."""
        decision = self.decision
        hints, race = decision.hints, decision.race
        return {
            "winner": self._leader if self.beats_baseline else None,
            "scheme": str(self.winner) if self.beats_baseline else None,
            "verdict": self.verdict,
            "close": [decision.names[place] for place in race.within(1)[1:]] if race else [],
            "metric": self.scorer.metric.name,
            "positive": self.scorer.positive_name,
            "race": self._race_dict(race) if race else None,
            "meta_attributes": self.meta_attributes,
            "hints": _hints_dict(hints) if hints else None,
            "hint_confirmed": hints.metatree.ensemble == self._leader if hints and race else None,
            "note": too_few_rows_text(decision) if decision.lacks_rows else None,
        }

    @property
    def _leader(self) -> str:
        return self.decision.names[self.decision.chosen[0]]

    def _answer_lines(self) -> Iterator[str]:
        race = self.decision.race
        if race is None or race.baseline is None:
            yield f"Recommended: {self._leader}, untested"
            return
        leader, baseline = (_score_text(each) for each in (race.standings[0], race.baseline))
        figures = f"{self.scorer} is {leader}, against {baseline} for {BASELINE}."
        if self.beats_baseline:
            yield f"Recommended: {self._leader}"
            yield from paragraph(f"Its {figures}")
        else:
            yield "Recommended: none, since no candidate clearly beats the baseline"
            yield from paragraph(f"The best {figures}")
        if self.is_skewed and self.scorer.metric.name in ("accuracy", "error"):
            yield from paragraph(
                "A label is rare, and this metric hardly sees it. Try --metric auc or "
                "--metric balanced-accuracy."
            )
        elif self.is_skewed:
            yield from paragraph("A label is rare, so accuracy would say little.")

    def _race_dict(self, race: Race) -> dict[str, Any]:
        def result_dict(name: str, result: CandidateResult) -> dict[str, Any]:
            figures = {
                "score": result.accuracy / 100 if result.score is None else result.score,
                "accuracy": result.accuracy,
                "behind": result.behind,
                "standard_error": result.standard_error,
                "recall": math.nan if race.positive is None else result.recalls[race.positive],
                "seconds": self.seconds[result.candidate],
            }
            # JSON has no NaN.
            return {"name": name} | {
                key: value if math.isfinite(value) else None for key, value in figures.items()
            }

        names = self.decision.names
        return {
            **vars(race.course),
            "standings": [result_dict(names[each.candidate], each) for each in race.standings],
            "baseline": race.baseline and result_dict(BASELINE, race.baseline),
        }


def advise(
    data: Dataset,
    *,
    metric: str | None = None,
    positive: str | None = None,
    candidates: Sequence[Classifier | str] = (),
    effort: int | None = None,
    budget: float | None = None,
    metatree: PathLike | None = None,
    seed: int = 1,
) -> Advice:
    """Describe the data, ask the meta-tree, and race the ensembles.

    The keywords are those of EnsembleSelector, but by default the race is the short one, and
    the metric is one that fits the class.
    """
    data = require_dataset(data).with_default_class()
    target = data.header.class_attribute
    if target.is_numeric:
        raise CapabilityError(
            f"The advice needs a class of labels, and {target.name!r} is {target.kind.value}. "
            "Choose another class with -c, or convert it with the NumericToNominal filter."
        )
    scorer = choose_scorer(data, metric, positive)
    selector = EnsembleSelector(
        metric=scorer.metric.name,
        positive=scorer.positive_name,
        candidates=tuple(
            Classifier.from_spec(each) if isinstance(each, str) else each for each in candidates
        ),
        effort=0 if effort is None and budget is None else effort,
        budget=budget,
        metatree=None if metatree is None else os.fspath(metatree),
        seed=seed,
    )
    return Advice(*selector.decide(selector.admit(data)), scorer, is_skewed(data))


def _score_text(result: CandidateResult) -> str:
    return f"{result.accuracy:.2f} %" if result.score is None else f"{result.score:.4f}"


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
