"""The study's results as tables and as JSON, each beside the published figures."""

import json
from collections.abc import Iterator

from wekalike.apps.studies.approximator.published import (
    OTHER_FILE_NAMES,
    UNBUNDLED,
    Figures,
    published_figures,
)
from wekalike.apps.studies.approximator.study import Study, mean_figures, retained_gain
from wekalike.terminal import text_table

_TABLES = {
    "Table 1: accuracy, and agreement with the bag, in percent": {
        "accuracy": ("std", "scalar", "vector", "bag", "default"),
        "agreement": ("std", "scalar", "vector", "default"),
    },
    "Table 2: hidden units, and storage in percent of the bag's": {
        "hidden_units": ("std", "member", "bag", "vector", "default"),
        "storage": ("vector", "default"),
    },
}
_LEGEND = """\
std      one network, trained on the real rows
bag      ten such networks (its members), bagged: the teacher
scalar   a student of the bag's winning class, by the published recipe
vector   a student of the bag's vote shares, by the published recipe
default  a student by the default recipe
Published figures are in brackets."""
_NAME_WIDTH = 9


def study_json(study: Study) -> str:
    published = {name: published_figures(name) for name in study.sets}
    content = {
        "repeats": study.repeats,
        "folds": study.folds,
        "seed": study.seed,
        "sets": study.sets,
        "mean": _summary(study.sets),
        "absent": study.absent,
        "published": {"sets": published, "mean": _summary(published)},
    }
    return json.dumps(content, indent=2) + "\n"


def study_text(study: Study) -> str:
    published = {name: published_figures(name) for name in study.sets}
    mean, published_mean = _summary(study.sets), _summary(published)
    rows = {name: (study.sets[name], published[name]) for name in study.sets}
    rows["mean"] = (mean, published_mean)
    lines = [
        f"Approximator study: {len(study.sets)} data sets, {study.repeats} times "
        f"{study.folds}-fold cross-validation",
        "",
        _LEGEND,
    ]
    for title, groups in _TABLES.items():
        lines += ["", title, "", *_table(groups, rows)]
    gains = (
        f"  {model:<{_NAME_WIDTH}}{_cell('retained_gain', model, mean, published_mean)}"
        for model in mean["retained_gain"]
    )
    lines += ["", "Retained gain, (student - std) / (bag - std) of mean accuracy, in percent"]
    lines += [*gains, *_absent_lines(study.absent)]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _summary(sets: dict[str, Figures]) -> Figures:
    mean = mean_figures(sets.values())
    return mean | {"retained_gain": retained_gain(mean["accuracy"])}


def _table(
    groups: dict[str, tuple[str, ...]], rows: dict[str, tuple[Figures, Figures]]
) -> Iterator[str]:
    columns = [(measure, model) for measure, models in groups.items() for model in models]
    titles = (
        measure.replace("_", " ") if model == groups[measure][0] else ""
        for measure, model in columns
    )
    headings = [["", *titles], ["set", *(model for _, model in columns)]]
    body = [[name, *(_cell(*column, *both) for column in columns)] for name, both in rows.items()]
    yield from text_table([*headings, *body], "<", gap=2)


def _cell(measure: str, model: str, ours: Figures, published: Figures) -> str:
    theirs = published[measure].get(model)
    return f"{ours[measure][model]:5.1f}" + ("" if theirs is None else f" ({theirs:4.1f})")


def _absent_lines(absent: list[str]) -> Iterator[str]:
    if not absent:
        return
    yield f"\nAbsent: {', '.join(absent)}. The means, the published ones too, leave them out."
    yield "To run them all, gather the sets as NAME.arff, class last, in a folder for --data."
    for name in absent:
        bundled = f"wekalike's arff_data/{OTHER_FILE_NAMES.get(name, name)}.arff"
        source = f"UCI: {UNBUNDLED[name]}" if name in UNBUNDLED else bundled
        yield f"  {name:<{_NAME_WIDTH}}{source}"
    if UNBUNDLED.keys() & absent:
        yield "UCI is the UCI Machine Learning Repository, https://archive.ics.uci.edu"
