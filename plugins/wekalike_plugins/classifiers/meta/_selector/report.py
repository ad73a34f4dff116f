"""A decision as text, for the model and for `wekalike advise`."""

from collections.abc import Iterable, Iterator, Sequence

from wekalike.plugin.evaluation import text_table
from wekalike.plugin.java import num
from wekalike_plugins.classifiers.meta._selector.attributes import FOLDS
from wekalike_plugins.classifiers.meta._selector.decision import RACING_MODES, EnsembleDecision
from wekalike_plugins.classifiers.meta._selector.ensembles import ENSEMBLES, FOREST
from wekalike_plugins.classifiers.meta._selector.metatree import Hint, Hints
from wekalike_plugins.classifiers.meta._selector.race import FEWEST_ROWS, Race
from wekalike_plugins.common.report_text import paragraph, sections_text


def decision_text(decision: EnsembleDecision, seconds: Sequence[float] = ()) -> str:
    """With `seconds`, one per candidate, the race's table shows them."""
    sections: list[Iterable[str]] = []
    if decision.hints is not None:
        sections += [_attribute_lines(decision.hints), _hint_lines(decision.hints)]
    if decision.race is not None:
        sections.append(_race_lines(decision, decision.race, seconds))
        sections.append(_verdict_lines(decision, decision.race))
    if decision.lacks_rows:
        sections.append([too_few_rows_text(decision)])
    return sections_text(sections)


def too_few_rows_text(decision: EnsembleDecision) -> str:
    races = decision.mode in RACING_MODES
    purpose, fewest = ("to race", FEWEST_ROWS) if races else ("for meta-attributes", FOLDS)
    return f"Too few rows {purpose}: {fewest} with a class are needed. Falling back to {FOREST}."


def _attribute_lines(hints: Hints) -> Iterator[str]:
    yield "Meta-attributes"
    yield from text_table(
        [(name, num(value, 3)) for name, value in hints.attributes.items()], indent=2
    )


def _hint_lines(hints: Hints) -> Iterator[str]:
    yield "Hints"
    yield from _rule_lines("Meta-tree", hints.metatree, "the tree is a single leaf")
    yield from _rule_lines("Published rule", hints.published, "no rule applied")
    record = hints.record
    yield from paragraph(
        f"These are only hints. With each of its {record.data_sets} data sets left out in turn, "
        f"the meta-tree named the winner in {record.held_out:.1f} % of the runs, and always "
        f"naming {FOREST} did in {record.always_forest:.1f} %."
    )
    if hints.unfamiliar:
        yield "  This data lies outside the range that the meta-tree learnt from:"
        yield from (f"    {condition}" for condition in hints.unfamiliar)


def _rule_lines(source: str, hint: Hint, without_rule: str) -> Iterator[str]:
    yield f"  {source}: {hint.ensemble}, because{'' if hint.rule else ' ' + without_rule}"
    yield from (f"    {condition}" for condition in hint.rule)


def _race_lines(decision: EnsembleDecision, race: Race, seconds: Sequence[float]) -> Iterator[str]:
    course, names = race.course, decision.names
    times = f"{course.repeats} times " if course.repeats > 1 else ""
    yield f"Race: {times}{course.folds}-fold cross-validation with {course.trees} trees"
    rows = [["", "Accuracy %", "Behind +/- SE", *(["Seconds"] if seconds else [])]]
    for place, standing in enumerate(race.standings):
        behind = f"{standing.behind:.2f} +/- {standing.standard_error:.2f}" if place else ""
        timing = [f"{seconds[standing.candidate]:.2f}"] if seconds else []
        rows.append([names[standing.candidate], f"{standing.accuracy:.2f}", behind, *timing])
    yield from text_table(rows, indent=2)
    for name, scheme in list(zip(names, decision.field, strict=True))[len(ENSEMBLES) :]:
        yield f"  {name} is {scheme}"


def _verdict_lines(decision: EnsembleDecision, race: Race) -> Iterator[str]:
    leader, *close = (decision.names[candidate] for candidate in race.within(1))
    near = [decision.names[candidate] for candidate in race.within(2)[1:]]
    if close:
        lead = f"comes first, but is within 1 standard error of {_listed(close)}"
    elif near:
        lead = f"leads by over 1 standard error, but is within 2 of {_listed(near)}"
    else:
        lead = "leads every other candidate by over 2 standard errors"
    sentences = [f"{leader} {lead}."]
    if decision.hints is not None:
        hinted = decision.hints.metatree.ensemble
        outcome = "confirmed" if hinted == leader else "overruled"
        margin = ", but only just" if hinted in close else ""
        sentences.append(f"The meta-tree's hint is {outcome}{margin}.")
    sentences.append("The leader's accuracy is optimistic, since it was picked for being highest.")
    yield f"Verdict: {race.verdict}"
    yield from paragraph(" ".join(sentences))


def _listed(names: list[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
