"""The study's results as text and as JSON."""

import dataclasses
import json
import math
from collections.abc import Iterator
from typing import Any

from wekalike.apps.studies.metatree.metatrees import TestedTree
from wekalike.apps.studies.metatree.runs import SIZES
from wekalike.apps.studies.metatree.study import TIES, Gain, Study, samples_per_test_set
from wekalike.terminal import text_table
from wekalike_plugins.classifiers.meta.ensemble_selector import (
    BOOSTING,
    ENSEMBLES,
    FOLDS,
    FOREST,
    FULL_SIZE,
)
from wekalike_plugins.common.report_text import paragraph, sections_text

_PARTS = {"training": "Training", "held_out": "Leave one data set out", "test": "Test sets"}


def study_text(study: Study) -> str:
    sections = [
        _head_lines(study),
        _wins_lines(study),
        _score_lines(study),
        _gain_lines(study),
        iter(
            ["The simplified meta-tree", "", study.tested["simplified"].fitted.describe().strip()]
        ),
    ]
    return sections_text(sections)


def study_json(study: Study) -> str:
    content = {
        "training_sets": list(study.sets.training),
        "test_sets": list(study.sets.test),
        "absent": study.sets.absent,
        "samples": study.samples,
        "folds": FOLDS,
        "seed": study.seed,
        "wins": study.wins,
        "head_to_head": study.head_to_head,
        "accuracy": study.accuracy,
        "metatrees": {name: _tree_figures(study, tested) for name, tested in study.tested.items()},
        "gain_over_forest": study.gains,
    }
    return json.dumps(_plain(content), indent=2) + "\n"


def _tree_figures(study: Study, tested: TestedTree) -> dict[str, object]:
    decided = len(tested.design.decided(study.training))
    return {
        "runs": decided,
        "ties": len(study.training) - decided,
        "leaves": tested.leaf_count,
        "published_training": tested.design.published_accuracy,
        "shuffled_training": tested.shuffled,
        **tested.scores,
    }


def _plain(value: Any) -> Any:
    """JSON has no NaN, so a figure without any runs behind it becomes null."""
    if dataclasses.is_dataclass(value):
        return _plain(vars(value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return None if isinstance(value, float) and math.isnan(value) else value


def _head_lines(study: Study) -> Iterator[str]:
    sets = study.sets
    yield (
        f"Meta-tree study: {len(study.training)} training runs and {len(study.test)} test runs, "
        f"each a {FOLDS}-fold cross-validation"
    )
    yield from paragraph(f"Training sets, {study.samples} samples each: {', '.join(sets.training)}")
    if sets.test:
        count = samples_per_test_set(study.samples)
        yield from paragraph(f"Test sets, {count} samples each: {', '.join(sets.test)}")
    else:
        yield "  Test sets: none, since the folder test/ holds no data file."
    if sets.absent:
        yield from paragraph(
            f"Absent: {', '.join(sets.absent)}. The UCI Machine Learning Repository has them. To "
            "use them, put all sets, class last, in DIR/train and DIR/test, and add --data DIR."
        )


def _wins_lines(study: Study) -> Iterator[str]:
    wins, accuracy, duels = study.wins, study.accuracy, study.head_to_head
    rows = [["Trees", *ENSEMBLES, "Ties", "Boosting:Forest"]]
    for trees in SIZES:
        cells = (f"{wins[trees][name]} ({accuracy[trees][name]:.1f})" for name in ENSEMBLES)
        duel = f"{duels[trees][BOOSTING]}:{duels[trees][FOREST]}"
        rows.append([str(trees), *cells, str(wins[trees][TIES]), duel])
    totals = (sum(each[name] for each in wins.values()) for name in (*ENSEMBLES, TIES))
    rows.append(["All", *map(str, totals), ""])
    yield "Wins by size (mean accuracy in percent)"
    yield from text_table(rows, indent=2)


def _score_lines(study: Study) -> Iterator[str]:
    trees = study.tested.values()
    rows = [
        ["", *study.tested],
        ["Untied runs", *(str(len(tested.design.decided(study.training))) for tested in trees)],
        ["Leaves", *(str(tested.leaf_count) for tested in trees)],
    ]
    for part, title in _PARTS.items():
        scores = [tested.scores[part] for tested in trees]
        figures = {title: [score.metatree for score in scores]}
        if part == "training":
            figures["  published"] = [tested.design.published_accuracy for tested in trees]
            figures["  meta-attributes shuffled"] = [tested.shuffled for tested in trees]
        figures["  always the majority"] = [score.majority for score in scores]
        figures[f"  always {FOREST}"] = [score.always_forest for score in scores]
        rows += [[label, *map(_percent, values)] for label, values in figures.items()]
    yield "Accuracy of the meta-trees: how often they name the winner, in percent"
    yield from text_table(rows, indent=2)
    yield from paragraph(
        "Training accuracy includes what a tree has memorised, as the shuffled line shows. Judge a "
        "meta-tree by the data sets that it has not seen, against the baselines."
    )


def _gain_lines(study: Study) -> Iterator[str]:
    rows = [["", _PARTS["held_out"], _PARTS["test"]]]
    rows += [[name, *map(_gain_text, gains.values())] for name, gains in study.gains.items()]
    yield f"Points of accuracy gained over {FOREST} at {FULL_SIZE} trees, +/- SE across data sets"
    yield from text_table(rows, indent=2)


def _percent(value: float) -> str:
    return "-" if math.isnan(value) else f"{value:.1f}"


def _gain_text(gain: Gain) -> str:
    error = "" if math.isnan(gain.standard_error) else f" +/- {gain.standard_error:.2f}"
    return "-" if math.isnan(gain.mean) else f"{gain.mean:+.2f}{error}"
