"""How each candidate did, and the text that shows it."""

import math

from wekalike.plugin import Record
from wekalike.plugin.evaluation import text_table
from wekalike_plugins.common.report_text import paragraph

BASELINE = "ZeroR (baseline)"
_BRIER = "Brier score"


class LeaderboardEntry(Record):
    name: str
    spec: str  # As text, so that loading a model imports only its members.
    score: float = math.nan  # Out of fold, by the leaderboard's metric.
    squared_error: float = math.nan
    weight: float = 0.0
    seconds: float = 0.0  # By the clock, so it alone varies from run to run.
    left_out: str | None = None  # Why it has no score.


class Leaderboard(Record):
    entries: tuple[LeaderboardEntry, ...]  # The heaviest first, and the baseline last.
    metric: str  # In words.
    method: str  # How the scores were estimated, in words.
    score: float = math.nan  # The blend's.
    squared_error: float = math.nan

    def table(self, *, is_nominal: bool) -> list[str]:
        adds_brier = is_nominal and self.metric != _BRIER

        def figures(result: Leaderboard | LeaderboardEntry) -> list[str]:
            return [_figure(result.score), *[_figure(result.squared_error)] * adds_brier]

        scored = [each for each in self.entries if each.left_out is None]
        metric = self.metric[:1].upper() + self.metric[1:]
        rows = [
            ["", metric, *[_BRIER] * adds_brier, "Weight", "Seconds"],
            ["Blend", *figures(self), "", ""],
            *(
                [
                    each.name,
                    *figures(each),
                    f"{each.weight:.2f}" if each.weight else "-",
                    f"{each.seconds:.2f}",
                ]
                for each in scored
            ),
        ]
        return text_table(rows, indent=2)

    def remarks(self) -> list[str]:
        left_out = (f"{each.name} {each.left_out}" for each in self.entries if each.left_out)
        return [line for text in (self.method, *left_out) for line in paragraph(text)]


def _figure(value: float) -> str:
    if math.isnan(value):
        return "?"
    return f"{value:.4f}" if value == 0 or 0.01 <= abs(value) < 1e6 else f"{value:.3g}"
