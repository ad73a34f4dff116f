"""A comparison as HTML: the table alone, or a whole page with its plots."""

import functools
import math
from html import escape

import numpy as np

from wekalike.experiment.comparison import wording
from wekalike.experiment.comparison.ranks import alike_groups, critical_difference, friedman_p_value
from wekalike.experiment.comparison.table import Table
from wekalike.experiment.comparison.wording import MARKS, Figure, TextRow
from wekalike.markup.notebook import NO_MATH
from wekalike.markup.notebook import table as plain_table
from wekalike.markup.page import page, paragraph, section
from wekalike.plots import figure_html, gallery, plots_or_advice
from wekalike.terminal import printable

_CLASSES = {1: "better", -1: "worse", 0: "", None: ""}


def table_html(table: Table) -> str:
    heads = "".join(f"<th>{_text(title)}</th>" for title in ["Data set", *wording.titles(table)])
    body, totals = ("".join(map(_row, rows(table))) for rows in (wording.body, wording.totals))
    notes = wording.footnotes(table)
    return (
        f'<div {NO_MATH}>{paragraph(wording.caption(table))}<div style="overflow:auto"><table>'
        f"<thead><tr>{heads}</tr></thead><tbody>{body}</tbody><tfoot>{totals}</tfoot></table></div>"
        f"{''.join(map(paragraph, notes))}</div>"
    )


def report_html(table: Table) -> str:
    schemes = [[printable(scheme.label), printable(scheme.spec)] for scheme in table.plan.schemes]
    title = f"{_counted(len(schemes), 'scheme')} on {_counted(len(table.lines), 'data set')}"
    return page(
        title,
        table_html(table),
        plots_or_advice(lambda: _ranks_section(table) + _sets_section(table)),
        section("Schemes", f'<div class="prose">{plain_table([], schemes)}</div>'),
    )


def _ranks_section(table: Table) -> str:
    from wekalike.experiment.comparison.plots import draw_ranks, ranks_size

    titles, lines = wording.titles(table), table.ranked_lines
    ranked = {at: rank for at, rank in enumerate(table.mean_ranks) if not math.isnan(rank)}
    if len(ranked) < 2:
        return ""
    ranks = np.array([[line.entries[at].rank for at in ranked] for line in lines])
    difference = critical_difference(len(ranked), len(lines), table.alpha)
    p_value = friedman_p_value(ranks)
    named = sorted((rank, titles[at]) for at, rank in ranked.items())
    if p_value <= table.alpha:
        groups = alike_groups([rank for rank, _ in named], difference)
        finding = "the schemes differ. A bar joins those that are closer than"
    else:  # Nemenyi's test only follows up on a difference, and is too bold on few data sets.
        groups = [range(len(named))]
        finding = "no difference is shown, and one bar joins all. The ruler is"
    explanation = (
        f"Mean ranks over {_counted(len(lines), 'data set')}; 1 is best. Friedman's test gives "
        f"p = {p_value:.3g}, so {finding} Nemenyi's critical difference, {difference:.2f} at "
        f"alpha {table.alpha:g}."
    )
    draw = functools.partial(draw_ranks, ranks=named, difference=difference, groups=groups)
    diagram = figure_html("Critical-difference diagram", ranks_size(len(named)), draw)
    return section("Ranks", paragraph(explanation) + diagram)


def _sets_section(table: Table) -> str:
    from wekalike.experiment.comparison.plots import draw_folds, folds_size

    titles = wording.titles(table)
    figures = [
        figure_html(
            line.name, folds_size(titles), functools.partial(draw_folds, line=line, titles=titles)
        )
        for line in table.lines
    ]
    explanation = (
        "Each box holds the middle half of the folds' scores, and its whiskers reach the extremes. "
        "The line is the median and the diamond the mean. Blue is significantly better than "
        f"{titles[table.base]}, and orange worse."
    )
    return section("Each data set", paragraph(explanation) + gallery(figures))


def _row(row: TextRow) -> str:
    return f"<tr><th>{_text(row.title)}</th>{''.join(map(_cell, row.figures))}</tr>"


def _cell(figure: Figure) -> str:
    deviation = f" <small>± {figure.deviation}</small>" if figure.deviation else ""
    mark = f'<b class="mark">{MARKS[figure.verdict]}</b>'
    return f'<td class="{_CLASSES[figure.verdict]}">{figure.text}{deviation} {mark}</td>'


def _text(text: str) -> str:
    return escape(printable(text))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
