"""From the candidates' trials to a trained blend."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wekalike.plugin import Dataset, Fitted, Floats, Header, parallel_map
from wekalike.plugin.ensembles import predictions_from
from wekalike_plugins.classifiers.meta._auto.calibration import completed, sharpened
from wekalike_plugins.classifiers.meta._auto.leaderboard import Leaderboard, LeaderboardEntry
from wekalike_plugins.classifiers.meta._auto.model import Blend, BlendMember
from wekalike_plugins.classifiers.meta._auto.selection import (
    Objective,
    greedy_weights,
    weighted_sum,
)
from wekalike_plugins.classifiers.meta._auto.trials import Trial, failure_text
from wekalike_plugins.classifiers.meta._out_of_fold import OutOfFold


class Blender:
    """Weights the candidates, and trains those that get a weight. The last is the baseline."""

    def __init__(self, trials: Sequence[Trial], objective: Objective, baseline: Floats) -> None:
        self._objective, self._baseline = objective, baseline
        self._schemes = [trial.candidate.scheme for trial in trials]
        self._entries: list[LeaderboardEntry] = []
        self._predictions: dict[int, Floats] = {}
        self._powers: dict[int, float] = {}
        self._fitted: dict[int, Fitted] = {}
        for trial in trials:
            self._enter(trial)

    def blend(self, data: Dataset, metric: str, method: str) -> Blend:
        weights = self._trained_weights(data)
        blended = weighted_sum((self._predictions[place] for place in weights), weights.values())
        *entries, baseline = (
            replace(entry, weight=weights.get(place, 0.0))
            for place, entry in enumerate(self._entries)
        )
        entries.sort(key=lambda each: (bool(each.left_out), -each.weight, each.squared_error))
        threshold = self._objective.threshold(blended)
        return Blend(
            members=tuple(self._member(place, weight) for place, weight in weights.items()),
            baseline=self._baseline,
            leaderboard=Leaderboard(
                entries=(*entries, baseline),
                metric=metric,
                method=method,
                score=self._objective.score(blended),
                squared_error=self._objective.squared_error(blended),
            ),
            threshold_label=threshold.label if threshold else None,
            threshold_value=threshold.value if threshold else 0.5,
        )

    def cross_fitted(self, header: Header, parts: int) -> OutOfFold:
        """The blend without optimism: each part of the held-out rows gets the others' weights."""
        predictions = list(self._predictions.values())
        blended, predicted = np.empty_like(predictions[0]), np.empty(len(predictions[0]))
        for part in range(parts):
            own = np.arange(len(blended)) % parts == part
            objective, seen = (
                self._objective.on(np.flatnonzero(~own)),
                [p[~own] for p in predictions],
            )
            weights = greedy_weights(seen, objective).tolist()
            blended[own] = weighted_sum((each[own] for each in predictions), weights)
            threshold = objective.threshold(weighted_sum(seen, weights))
            predicted[own] = predictions_from(blended[own], header, threshold)
        return OutOfFold(blended, predicted, sum(entry.seconds for entry in self._entries))

    def _enter(self, trial: Trial) -> None:
        place, candidate = len(self._entries), trial.candidate
        entry = LeaderboardEntry(
            name=candidate.name,
            spec=str(candidate.scheme),
            seconds=trial.seconds,
            left_out=trial.left_out,
        )
        if trial.distribution is not None:
            answers = completed(trial.distribution, self._baseline)
            self._powers[place] = self._objective.squared_error.best_power(answers)
            self._predictions[place] = answers = sharpened(answers, self._powers[place])
            score, error = self._objective.score(answers), self._objective.squared_error(answers)
            entry = replace(entry, score=score, squared_error=error)
        self._entries.append(entry)

    def _trained_weights(self, data: Dataset) -> dict[int, float]:
        """By place, the heaviest first. If one fails on all rows, the rest are weighed anew."""
        while True:
            shares = greedy_weights(list(self._predictions.values()), self._objective).tolist()
            ranked = sorted(zip(self._predictions, shares, strict=True), key=lambda pair: -pair[1])
            weights = {place: weight for place, weight in ranked if weight}
            untrained = [place for place in weights if place not in self._fitted]
            if all(parallel_map(lambda place: self._train(place, data), untrained, progress=True)):
                return weights

    def _train(self, place: int, data: Dataset) -> bool:
        entry, start = self._entries[place], time.perf_counter()
        try:
            self._fitted[place] = self._schemes[place].for_header(data.header).fit_as_given(data)
        except Exception as error:
            if place == len(self._entries) - 1:
                raise
            del self._predictions[place]
            self._entries[place] = replace(entry, left_out=failure_text(error))
            return False
        self._entries[place] = replace(entry, seconds=entry.seconds + time.perf_counter() - start)
        return True

    def _member(self, place: int, weight: float) -> BlendMember:
        name, power = self._entries[place].name, self._powers[place]
        return BlendMember(name=name, fitted=self._fitted[place], weight=weight, power=power)
