"""The formats of `-classifications`."""

import numpy as np

from wekalike.checks.check import Check, expect
from wekalike.data import Attribute, Dataset, Header
from wekalike.evaluation.listing import PredictionFormat
from wekalike.evaluation.scored import Scored
from wekalike.scheme.kind import SchemeKind


def _batches() -> list[Scored]:
    """For each kind of class: a right row, a wrong one, one without a class, one unclassified."""
    cells = np.array([[0.5, 0], [np.nan, 1], [2, np.nan], [3, 1]])
    outputs = {
        Attribute.nominal("class", ["yes", "it's <no>"]): [[0.8, 0.2], [1, 0], [0, 1], [0, 0]],
        Attribute("class"): [[0], [0.25], [7], [np.nan]],
    }
    return [
        Scored(
            Dataset(Header("rows", (Attribute("size"), target), 1), cells), np.array(output, float)
        )
        for target, output in outputs.items()
    ]


def _lists_any_row(layout: PredictionFormat) -> None:
    for batch in _batches():
        for variant in (layout, layout.replace(attributes="first", distribution=True)):
            expect(isinstance(variant.listing([batch]), str), "listing does not return text")


def _is_repeatable(layout: PredictionFormat) -> None:
    forwards = [layout.listing([batch]) for batch in _batches()]
    backwards = [layout.listing([batch]) for batch in reversed(_batches())]
    expect(forwards == backwards[::-1], "the same predictions give two different listings")


class PredictionFormatKind(SchemeKind):
    base = PredictionFormat

    def checks(self) -> list[Check]:
        hint = "Return text for any row: its class may be numeric or missing, its prediction NaN."
        return [
            Check("listing", _lists_any_row, hint, is_prerequisite=True),
            Check("determinism", _is_repeatable, "Keep no state between calls."),
        ]
