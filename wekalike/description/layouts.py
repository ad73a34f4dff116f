"""A description as plain text and as HTML. The charts are HTML too, and so need no library."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING

from wekalike.description.columns import MISSING, ColumnSummary
from wekalike.markup.notebook import NO_MATH, caption, table
from wekalike.markup.page import page, paragraph, section
from wekalike.terminal import printable, shortened, text_columns, text_table

if TYPE_CHECKING:
    from wekalike.description.description import Description

_HEADS = ("Column", "Type", "Role", "Missing", "Distinct", "Values")
_MOST_DISTRIBUTIONS = 200
_LONGEST_NAME, _LONGEST_VALUES, _SHORTEST_VALUES = 28, 60, 12
_GAP = 2
_FEW_NUMBERS = 8
# Okabe and Ito's colours, which the colour-blind can tell apart, and a grey.
_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"),
    *("#d55e00", "#f0e442", "#000000", "#999999"),
)
_STYLE = """<style>
.overview td:nth-child(-n+3), .overview th:nth-child(-n+3), .overview tr > :last-child
  { text-align: left }
.overview td:last-child { white-space: normal }
.charts { display: flex; flex-wrap: wrap; gap: 0 2.5rem; align-items: flex-start }
.charts table { font-size: .85rem; min-width: min(100%, 33rem) }
.charts td:nth-child(2) { width: 9rem }
.charts th, .charts td { padding: .1rem .4rem; border: 0 }
.charts tbody th { font-weight: 400 } .charts thead th { border-bottom: 1px solid #888 }
.bar { display: flex; width: 9rem; height: .85rem }
.key { display: inline-block; width: .75em; height: .75em; margin-right: .3em }
</style>"""


def as_text(description: "Description") -> str:
    width = shutil.get_terminal_size((sys.maxsize, 0)).columns
    wrapper = textwrap.TextWrapper(width, break_on_hyphens=False)
    lines = [
        *wrapper.wrap(printable(_title(description))),
        "",
        *_overview_lines(description, width),
    ]
    for note in description.notes:
        # The roles are for pasting into a command, so only the terminal may break that line.
        is_roles = note.startswith("Roles:")
        lines += ["", *([printable(note)] if is_roles else wrapper.wrap(printable(note)))]
    lines += ["", *wrapper.wrap(printable(_explanation(description))), ""]
    return "\n".join([*lines, *_distribution_lines(description, width)]) + "\n"


def as_html(description: "Description") -> str:
    parts = caption(_title(description)) + _overview(description) + _charts(description)
    return f"<div {NO_MATH}>{_STYLE}{parts}</div>"


def as_page(description: "Description") -> str:
    return page(
        _title(description),
        _STYLE,
        section("Columns", _overview(description)),
        section("Distributions", _charts(description)),
    )


def _title(description: "Description") -> str:
    return f"{description.name}: {description.rows:,} rows, {len(description.columns):,} columns"


def _overview_row(description: "Description", column: ColumnSummary) -> list[str]:
    gaps = f"{column.missing:,} ({_share(column.missing, description.rows)})"
    role = "class" if column.name == description.target else column.role
    facts = [column.kind.value, role, gaps if column.missing else "0", f"{column.distinct:,}"]
    return [printable(column.name), *facts, _cut(column.values, _LONGEST_VALUES)]


def _overview_lines(description: "Description", width: int) -> list[str]:
    rows = [list(_HEADS), *(_overview_row(description, each) for each in description.columns)]
    facts = [[_short(row[0]), *row[1:-1]] for row in rows]
    lines = text_table(facts, "<<<>", gap=_GAP)
    room = width - _GAP - max(map(text_columns, lines))
    if room < _SHORTEST_VALUES:
        return lines
    return [
        f"{line}  {_cut(row[-1], room)}".rstrip() for line, row in zip(lines, rows, strict=True)
    ]


def _explanation(description: "Description") -> str:
    if description.target is None:
        text = "Percentages are of all rows."
    else:
        text = f"By {description.target}. Percentages are of the rows of each class."
    left_out = len(description.columns) > _MOST_DISTRIBUTIONS
    return text + f" Only the first {_MOST_DISTRIBUTIONS} columns are shown." * left_out


def _features(description: "Description") -> list[ColumnSummary]:
    first = description.columns[:_MOST_DISTRIBUTIONS]
    return [column for column in first if column.bins and column.name != description.target]


def _distribution_lines(description: "Description", width: int) -> Iterator[str]:
    """Classes that do not fit the terminal go on below."""
    sizes = description.classes.sizes.tolist()
    rows = [["", *map(_short, description.classes.names)], ["Rows", *(f"{n:,}" for n in sizes)]]
    for column in _features(description):
        rows.append([_short(column.name), *[""] * len(sizes)])
        if column.medians:
            rows.append(["  median", *column.medians])
        for name, counts in column.bins:
            if name == MISSING or not column.medians or column.distinct <= _FEW_NUMBERS:
                rows.append([f"  {_short(name)}", *map(_share, counts, sizes)])
    widths = [max(map(text_columns, cells)) + _GAP for cells in zip(*rows, strict=True)]
    step = max(1, (width - widths[0]) // max(widths[1:]))
    for start in range(1, len(widths), step):
        yield from [""] * (start > 1)
        yield from text_table([[row[0], *row[start : start + step]] for row in rows], gap=_GAP)


def _overview(description: "Description") -> str:
    rows = (_overview_row(description, column) for column in description.columns)
    notes = "".join(map(paragraph, description.notes))
    return f'<div class="overview">{table(_HEADS, rows)}</div>{notes}'


def _charts(description: "Description") -> str:
    names, sizes = description.classes.names, description.classes.sizes.tolist()
    legend = ", ".join(
        f"{_key(at)}{escape(printable(name))} ({size:,} rows)"
        for at, (name, size) in enumerate(zip(names, sizes, strict=True))
    )
    charts = "".join(_chart(column, names, sizes) for column in _features(description))
    explanation = paragraph(f"{_explanation(description)} Bars count rows.")
    return f'{explanation}<p>{legend}</p><div class="charts">{charts}</div>'


def _chart(column: ColumnSummary, names: Sequence[str], sizes: Sequence[int]) -> str:
    longest = max(1, *(sum(counts) for _, counts in column.bins))

    def bar(counts: Sequence[int]) -> str:
        parts = "".join(
            f'<span style="width:{100 * count / longest:.1f}%;background:{colour}"></span>'
            for count, colour in zip(counts, _COLOURS, strict=False)
            if count
        )
        return f'<div class="bar" title="{sum(counts):,} rows">{parts}</div>'

    def row(name: str, chart: str, cells: Sequence[str]) -> str:
        figures = "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        return (
            f"<tr><th>{escape(printable(shortened(name, 40)))}</th><td>{chart}</td>{figures}</tr>"
        )

    keys = "".join(
        f'<th title="{escape(printable(name))}">{_key(at)}</th>' for at, name in enumerate(names)
    )
    rows = [
        row(name, bar(counts), list(map(_share, counts, sizes))) for name, counts in column.bins
    ]
    rows += [row("median", "", column.medians)] * bool(column.medians)
    head = f'<tr><th colspan="2">{escape(printable(shortened(column.name, 60)))}</th>{keys}</tr>'
    return f"<table><thead>{head}</thead><tbody>{''.join(rows)}</tbody></table>"


def _key(place: int) -> str:
    return f'<span class="key" style="background:{_COLOURS[place]}"></span>'


def _share(count: int, total: int) -> str:
    """Only none is 0 %, and only all is 100 %."""
    if total == 0:
        return ""
    percent = round(100 * count / total)
    if percent in (0, 100) and 0 < count < total:
        return "<1 %" if percent == 0 else ">99 %"
    return f"{percent} %"


def _short(name: str) -> str:
    return shortened(printable(name), _LONGEST_NAME)


def _cut(text: str, width: int) -> str:
    text = printable(text[: width + 1])
    while text_columns(text) > width:
        text = f"{text[:-2]}…"
    return text
