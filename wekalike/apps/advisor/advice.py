"""Saying which ensemble suits a data set, without building it."""

import os
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wekalike.apps.advisor.json_values import auto_dict, hints_dict, race_dict
from wekalike.data import Dataset
from wekalike.errors import CapabilityError
from wekalike.evaluation.metrics import Judges, Scorer, choose_scorer, is_skewed
from wekalike.files import PathLike
from wekalike.learners.classifier import Classifier
from wekalike.learners.training_data import TrainingData, training_data
from wekalike.roles.options import Roles
from wekalike.roles.text import roles_text
from wekalike_plugins.classifiers.meta.auto import Auto, AutoGain, estimate_gain
from wekalike_plugins.classifiers.meta.ensemble_selector import (
    BASELINE,
    FOREST,
    FULL_SIZE,
    CandidateResult,
    EnsembleDecision,
    EnsembleSelector,
    MetaAttributes,
    ensembles,
    hint_sections,
    race_sections,
    too_few_rows_text,
)
from wekalike_plugins.classifiers.meta.tune_threshold import TuneThreshold
from wekalike_plugins.classifiers.rules.zero_r import ZeroR
from wekalike_plugins.common.report_text import paragraph, sections_text

_TUNED_METRICS = ("balanced-accuracy", "f1", "kappa", "mcc")
"""With a rare label these depend more on the threshold than on the ensemble."""


@dataclass(frozen=True, repr=False)
class Advice:
    """What `advise` found. `print` it for the report."""

    decision: EnsembleDecision
    seconds: list[float]  # By candidate, and then the baseline's.
    scorer: Scorer
    data: Dataset  # With its class and roles, to fit the winner on.
    auto: Auto | None = None  # Set for the same metric, if it is to be compared.

    @cached_property
    def auto_gain(self) -> AutoGain | None:
        """Auto beside the race's leader at full size. It is worked out when first asked for."""
        if self.auto is None or self.decision.race is None:
            return None
        rows = self.data.labelled()
        leader = self.decision.field[self.decision.chosen[0]]
        return estimate_gain(self.auto, leader, rows.take(rows.weights > 0), self.scorer)

    @property
    def roles(self) -> str:
        """As flags; empty if no column has one."""
        return roles_text(self.data.header).removeprefix("Roles: ")

    @property
    def beats_baseline(self) -> bool:
        """False if no candidate does clearly better than ZeroR, so that none is recommended."""
        return self.decision.race is None or self.decision.race.beats_baseline

    @property
    def winner(self) -> Classifier:
        """At full size, and ready to fit. It is ZeroR if nothing beats that."""
        if not self.beats_baseline:
            return ZeroR()
        scheme = self.decision.field[self.decision.chosen[0]]
        if self._missed_label is None:
            return scheme
        return TuneThreshold(metric="balanced-accuracy", base=scheme)

    @property
    def verdict(self) -> str:
        """How sure the race is, such as "clear" or "too close to call"; or "too few rows"."""
        return "too few rows" if self.decision.race is None else self.decision.race.verdict

    @property
    def meta_attributes(self) -> MetaAttributes | None:
        return None if self.decision.hints is None else self.decision.hints.attributes

    def __str__(self) -> str:
        race = race_sections(self.decision, self.seconds)
        roles = [[f"Roles: {self.roles}"]] if self.roles else []
        auto = [self._auto_lines(self.auto_gain)] if self.auto_gain else []
        hints = hint_sections(self.decision)
        return sections_text([self._answer_lines(), *roles, *race, *auto, *hints])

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
            "roles": self.roles,
            "race": race_dict(race, decision.names, self.seconds) if race else None,
            "auto": auto_dict(self.auto_gain) if self.auto_gain else None,
            "meta_attributes": self.meta_attributes,
            "hints": hints_dict(hints) if hints else None,
            "hint_confirmed": hints.metatree.ensemble == self._leader if hints and race else None,
            "note": too_few_rows_text(decision) if decision.lacks_rows else None,
        }

    @property
    def _leader(self) -> str:
        return self.decision.names[self.decision.chosen[0]]

    @property
    def _missed_label(self) -> int | None:
        """A rare label that the leader mostly misses, which a metric of probabilities hides."""
        race = self.decision.race
        if race is None or not is_skewed(self.data) or self.scorer.metric.judges is Judges.LABELS:
            return None
        recalls = race.standings[0].recalls
        return recalls.index(min(recalls)) if len(recalls) == 2 and min(recalls) < 0.5 else None

    def _auto_lines(self, gain: AutoGain) -> Iterator[str]:
        is_accuracy = self.scorer.metric.name == "accuracy"
        factor, digits, unit = (100, 2, " %") if is_accuracy else (1, 4, "")
        ours, theirs, error = (
            f"{factor * each:.{digits}f}"
            for each in (gain.score, gain.rival_score, gain.standard_error)
        )
        change = f"{factor * gain.gain:+.{digits}f} +/- {error}{' points' * is_accuracy}"
        yield f"Auto would gain: {change}"
        yield from paragraph(
            f"Its blend of many learners has {ours}{unit}, against {theirs}{unit} for "
            f"{self._leader} at full size, in {gain.folds} folds of {gain.rows:,} rows."
        )

    def _answer_lines(self) -> Iterator[str]:
        race = self.decision.race
        if race is None or race.baseline is None:
            yield f"Recommended: {self._leader}, untested"
            return
        leader, baseline = (_score_text(each) for each in (race.standings[0], race.baseline))
        figures = f"{self.scorer} is {leader}, against {baseline} for {BASELINE}."
        if self.beats_baseline:
            missed = self._missed_label
            tuned = "" if missed is None else ", with a tuned threshold"
            yield f"Recommended: {self._leader}{tuned}"
            yield from paragraph(f"Its {figures}")
            if missed is not None:
                yield from paragraph(
                    f"By the likeliest label it finds only {race.standings[0].recalls[missed]:.0%} "
                    f"of the rows of {self.scorer.header.classes[missed]!r}. TuneThreshold finds "
                    "more, at the price of false alarms, and keeps the probabilities."
                )
        else:
            yield "Recommended: none, since no candidate clearly beats the baseline"
            yield from paragraph(f"The best {figures}")
        if is_skewed(self.data) and self.scorer.metric.name in ("accuracy", "error"):
            yield from paragraph(
                "A label is rare, and this metric hardly sees it. Try --metric auc or "
                "--metric balanced-accuracy."
            )
        elif is_skewed(self.data):
            yield from paragraph("Accuracy would say little, since a label is rare.")


def advise(
    data: TrainingData,
    *,
    target: Hashable | None = None,
    roles: Roles | None = None,
    metric: str | None = None,
    positive: str | None = None,
    candidates: Sequence[Classifier | str] = (),
    effort: int | None = None,
    budget: float | None = None,
    metatree: PathLike | None = None,
    seed: int = 1,
    auto: bool = True,
) -> Advice:
    """Describe the data, ask the meta-tree, and race the ensembles.

    The keywords are those of EnsembleSelector, but by default the race is the short one, and
    the metric is one that fits the class. Without `roles`, those of a frame are inferred. With
    `auto`, the report says what Auto would gain over the leader.
    """
    if roles is None and not isinstance(data, Dataset):
        roles = Roles(infer=True)
    data = training_data(data, target, roles, schemes=[EnsembleSelector()])
    attribute = data.header.class_attribute
    if attribute.is_numeric:
        raise CapabilityError(
            f"The advice needs a class of labels, and {attribute.name!r} is "
            f"{attribute.kind.value}. Choose another class with -c, or make labels of it "
            "with --nominal."
        )
    scorer = choose_scorer(data, metric, positive)
    others = [Classifier.from_spec(each) if isinstance(each, str) else each for each in candidates]
    if is_skewed(data) and len(attribute.labels) == 2 and scorer.metric.name in _TUNED_METRICS:
        forest = ensembles(FULL_SIZE, seed)[FOREST]
        others.append(TuneThreshold(metric=scorer.metric.name, positive=positive, base=forest))
    selector = EnsembleSelector(
        metric=scorer.metric.name,
        positive=scorer.positive_name,
        candidates=tuple(others),
        effort=0 if effort is None and budget is None else effort,
        budget=budget,
        metatree=None if metatree is None else os.fspath(metatree),
        seed=seed,
    )
    decision, seconds = selector.decide(selector.for_header(data.header).admit(data))
    blend = _auto_for(scorer, seed) if auto else None
    return Advice(decision, seconds, scorer, data, blend)


def _auto_for(scorer: Scorer, seed: int) -> Auto:
    """Its default, the Brier score, serves accuracy and the ROC area well."""
    if scorer.metric.name in ("accuracy", "error", "auc"):
        return Auto(seed=seed)
    return Auto(metric=scorer.metric.name, positive=scorer.positive_name, seed=seed)


def _score_text(result: CandidateResult) -> str:
    return f"{result.accuracy:.2f} %" if result.score is None else f"{result.score:.4f}"
