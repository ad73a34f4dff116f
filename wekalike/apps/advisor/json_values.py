"""The race, Auto's gain and the hints as plain values, for `advise --json`."""

import math
from collections.abc import Sequence
from typing import Any

from wekalike_plugins.classifiers.meta.auto import AutoGain
from wekalike_plugins.classifiers.meta.ensemble_selector import (
    BASELINE,
    CandidateResult,
    Hint,
    Hints,
    MetaCondition,
    Race,
)


def race_dict(race: Race, names: Sequence[str], seconds: Sequence[float]) -> dict[str, Any]:
    def result_dict(name: str, result: CandidateResult) -> dict[str, Any]:
        figures = {
            "score": result.accuracy / 100 if result.score is None else result.score,
            "accuracy": result.accuracy,
            "behind": result.behind,
            "standard_error": result.standard_error,
            "recall": math.nan if race.positive is None else result.recalls[race.positive],
            "seconds": seconds[result.candidate],
        }
        return {"name": name} | _finite(figures)

    return {
        **vars(race.course),
        "standings": [result_dict(names[each.candidate], each) for each in race.standings],
        "baseline": race.baseline and result_dict(BASELINE, race.baseline),
    }


def auto_dict(gain: AutoGain) -> dict[str, Any]:
    return _finite(gain._asdict())


def hints_dict(hints: Hints) -> dict[str, Any]:
    return {
        "metatree": _hint_dict(hints.metatree),
        "published": _hint_dict(hints.published),
        "metatree_record": dict(vars(hints.record)),
        "outside_range": [_condition_dict(condition) for condition in hints.unfamiliar],
    }


def _finite(figures: dict[str, float]) -> dict[str, Any]:
    """JSON has no NaN."""
    return {key: value if math.isfinite(value) else None for key, value in figures.items()}


def _hint_dict(hint: Hint) -> dict[str, Any]:
    return {"ensemble": hint.ensemble, "rule": [_condition_dict(each) for each in hint.rule]}


def _condition_dict(condition: MetaCondition) -> dict[str, Any]:
    return {**vars(condition), "operator": condition.operator}
