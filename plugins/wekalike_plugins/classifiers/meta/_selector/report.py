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

BASELINE = "ZeroR"


def decision_text(decision: EnsembleDecision) -> str:
    return sections_text([*hint_sections(decision), *race_sections(decision)])


def hint_sections(decision: EnsembleDecision) -> list[Iterable[str]]:
    hints = decision.hints
    return [] if hints is None else [_attribute_lines(hints), _hint_lines(hints)]


def race_sections(decision: EnsembleDecision, seconds: Sequence[float] = ()) -> list[Iterable[str]]:
    """With `seconds`, one per candidate and one for the baseline, the table shows them."""
    if decision.race is None:
        return [[too_few_rows_text(decision)]] if decision.lacks_rows else []
    return [_race_lines(decision, decision.race, seconds), _verdict_lines(decision, decision.race)]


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
    length, names, results = race.course, decision.names, race.results
    times = f"{length.repeats} times " if length.repeats > 1 else ""
    yield f"Race: {times}{length.folds}-fold cross-validation with {length.trees} trees"
    accuracy = ["Accuracy %", *(f"{each.accuracy:.2f}" for each in results)]
    by_accuracy = results[0].score is None
    scores = [
        race.metric[:1].upper() + race.metric[1:],
        *(f"{each.score or 0:.4f}" for each in results),
    ]
    digits = 2 if by_accuracy else 4
    gaps = (
        f"{each.behind:.{digits}f} +/- {each.standard_error:.{digits}f}" for each in results[1:]
    )
    columns = [
        ["", *(names[each.candidate] for each in race.standings), f"{BASELINE} (baseline)"],
        accuracy if by_accuracy else scores,
        ["Behind +/- SE", "", *gaps],
    ]
    if not by_accuracy:
        columns.append(accuracy)
    if race.positive is not None:
        recalls = (f"{100 * each.recalls[race.positive]:.1f}" for each in results)
        columns.append([f"% of {race.positive_name} found", *recalls])
    if seconds:
        columns.append(["Seconds", *(f"{seconds[each.candidate]:.2f}" for each in results)])
    # The shorter columns end the table where a saved race has no baseline.
    yield from text_table(list(zip(*columns, strict=False)), indent=2)
    for name, scheme in list(zip(names, decision.field, strict=True))[len(ENSEMBLES) :]:
        yield f"  {name} is {scheme}"


def _verdict_lines(decision: EnsembleDecision, race: Race) -> Iterator[str]:
    if not race.beats_baseline:
        yield f"Verdict: {race.verdict}"
        yield from paragraph(
            f"In {race.metric}, no candidate leads {BASELINE}, which ignores the attributes, by "
            "over 2 standard errors."
        )
        return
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
    figure, best = ("accuracy", "highest") if race.standings[0].score is None else ("score", "best")
    sentences.append(f"The leader's {figure} is optimistic, since it was picked for being {best}.")
    yield f"Verdict: {race.verdict}"
    yield from paragraph(" ".join(sentences))


def _listed(names: list[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
