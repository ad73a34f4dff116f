"""A comparison as HTML: the table alone, or a whole page with its plots."""

import itertools
from html import escape

from wekalike.experiment.comparison import wording
from wekalike.experiment.comparison.figures import box_plots, rank_test
from wekalike.experiment.comparison.table import Table
from wekalike.experiment.comparison.wording import FIRST_TITLE, MARKS, CellText, TextRow
from wekalike.markup.notebook import NO_MATH
from wekalike.markup.notebook import table as plain_table
from wekalike.markup.page import page, paragraph, section
from wekalike.plots import figure_html, gallery, plots_or_advice
from wekalike.terminal import printable

_CLASSES = {1: "better", -1: "worse", 0: "", None: ""}


def table_html(table: Table) -> str:
    heads = "".join(f"<th>{_text(title)}</th>" for title in [FIRST_TITLE, *wording.titles(table)])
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
        _pairs_section(table),
        section("Schemes", f'<div class="prose">{plain_table([], schemes)}</div>'),
    )


def _ranks_section(table: Table) -> str:
    test = rank_test(table)
    if test is None:
        return ""
    if test.p_value <= table.alpha:
        finding = "the schemes differ. A bar joins those that are closer than"
    else:
        finding = "no difference is shown, and one bar joins all. The ruler is"
    explanation = (
        f"Mean ranks over {_counted(len(table.ranked_lines), 'data set')}; 1 is best. Friedman's "
        f"test gives p = {test.p_value:.3g}, so {finding} Nemenyi's critical difference, "
        f"{test.critical_difference:.2f} at alpha {table.alpha:g}."
    )
    return section("Ranks", paragraph(explanation) + figure_html(*test.diagram))


def _pairs_section(table: Table) -> str:
    titles = list(map(printable, wording.titles(table)))
    tests = table.test_pairs(list(itertools.combinations(range(len(titles)), 2)))
    if len(tests) < 2:  # The table has the only pair.
        return ""
    rows = [
        [
            f"{titles[first]} and {titles[second]}",
            str(test.data_sets),
            *map(wording.p_text, (test.p_value, test.adjusted_p_value)),
            {1: titles[second], -1: titles[first], 0: "neither"}[test.verdict],
        ]
        for (first, second), test in tests.items()
    ]
    explanation = (
        "Wilcoxon's signed-rank test of the means on each data set. Holm's correction covers all "
        f"{len(tests)} pairs here, and in the first table only those with {titles[table.base]}."
    )
    heads = ["Pair", "Data sets", "p", "Holm's p", "Significantly better"]
    return section("Each pair", paragraph(explanation) + plain_table(heads, rows))


def _sets_section(table: Table) -> str:
    titles, figures = wording.titles(table), [figure_html(*plot) for plot in box_plots(table)]
    explanation = (
        "Each box holds the middle half of the folds' scores, and its whiskers reach the extremes. "
        "The line is the median and the diamond the mean. Blue is significantly better than "
        f"{titles[table.base]}, and orange worse."
    )
    return section("Each data set", paragraph(explanation) + gallery(figures))


def _row(row: TextRow) -> str:
    return f"<tr><th>{_text(row.title)}</th>{''.join(map(_cell, row.cells))}</tr>"


def _cell(cell: CellText) -> str:
    text = f"<b>{escape(cell.text)}</b>" if cell.is_best else escape(cell.text)
    deviation = f" <small>± {cell.deviation}</small>" if cell.deviation else ""
    mark = f'<b class="mark">{MARKS[cell.verdict]}</b>'
    return f'<td class="{_CLASSES[cell.verdict]}">{text}{deviation} {mark}</td>'


def _text(text: str) -> str:
    return escape(printable(text))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
