"""A weighted mean of members."""

import math
from dataclasses import replace

import numpy as np

from wekalike.plugin import Dataset, Fitted, Floats, Header, Inputs, Model, Record, parallel_map
from wekalike.plugin.ensembles import check_members, combined_inputs, normalised
from wekalike.plugin.evaluation import Threshold
from wekalike.plugin.roles import roles_text
from wekalike_plugins.classifiers.meta._auto.calibration import POWERS, completed, sharpened
from wekalike_plugins.classifiers.meta._auto.leaderboard import Leaderboard
from wekalike_plugins.classifiers.meta._out_of_fold import shares_to_average
from wekalike_plugins.common.report_text import sections_text

_ROWS_FOR_THREADS = 200


class BlendMember(Record):
    name: str
    fitted: Fitted
    weight: float
    power: float  # to which its probabilities are raised


class Blend(Model):
    members: tuple[BlendMember, ...]  # The heaviest first.
    baseline: Floats  # ZeroR's answer, which stands in where a member has none.
    leaderboard: Leaderboard
    threshold_label: int | None = None
    threshold_value: float = 0.5

    def distribution(self, data: Dataset) -> Floats:
        def part(member: BlendMember) -> Floats:
            answers = completed(shares_to_average(member.fitted, data), self.baseline)
            return member.weight * sharpened(answers, member.power)

        spread = parallel_map if len(data) >= _ROWS_FOR_THREADS else map
        first, *others = spread(part, self.members)
        blend = sum(others, first)
        return normalised(blend) if data.header.classes else blend

    def decision_threshold(self, header: Header) -> Threshold | None:
        if self.threshold_label is None:
            return None
        return Threshold(self.threshold_label, self.threshold_value)

    def describe(self, header: Header) -> str:
        board = self.leaderboard
        sections = [
            [f"Auto: {self.summary(header)}", *filter(None, [roles_text(header)])],
            board.table(is_nominal=bool(header.classes)),
            board.remarks(),
        ]
        if self.threshold_label is not None:
            label = header.classes[self.threshold_label]
            sections.append([f"Predicts {label} from a probability of {self.threshold_value:.4g}."])
        return sections_text(sections)

    def repeatable_text(self, header: Header) -> str:
        entries = tuple(replace(each, seconds=0.0) for each in self.leaderboard.entries)
        untimed = replace(self.leaderboard, entries=entries)
        return replace(self, leaderboard=untimed).describe(header)

    def summary(self, header: Header) -> str:
        first, *others = self.members
        return f"a blend of {len(self.members)} members" if others else f"{first.name} alone"

    def measures(self, header: Header) -> dict[str, float]:
        return {"NumMembers": len(self.members), "OutOfFoldScore": self.leaderboard.score}

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, (member.fitted for member in self.members))

    def validate(self, header: Header) -> None:
        check_members([member.fitted for member in self.members], header)
        if not all(0 < each.weight <= 1 and each.power in POWERS for each in self.members):
            raise ValueError("a member has an impossible weight or power")
        if self.baseline.dtype != np.float64 or self.baseline.shape != (header.outputs,):
            raise ValueError("the baseline does not fit the class")
        if self.threshold_label is not None and not (
            0 <= self.threshold_label < len(header.classes) and math.isfinite(self.threshold_value)
        ):
            raise ValueError("the threshold does not fit the class")
