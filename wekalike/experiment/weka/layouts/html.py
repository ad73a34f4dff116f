"""Tables as HTML."""

import html
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from wekalike.experiment.weka.layouts.base import (
    SUMMARY_TITLE,
    ResultMatrix,
    summary_cells,
    summary_letters,
)
from wekalike.experiment.weka.layouts.grid import cell_grid
from wekalike.experiment.weka.tester_tables import Table, Wins

_SPACE = "&nbsp;"
_RIGHT, _CENTRE = ' align="right"', ' align="center"'


class ResultMatrixHTML(ResultMatrix):
    usual_settings: ClassVar[dict[str, Any]] = {"row_name_width": 25}

    def table(self, table: Table) -> str:
        heads = _head("Dataset")
        roles: list[str] = []
        for place, title in enumerate(self.column_titles(table)):
            own = ["mean", *["deviation"] * self.deviations, *["mark"] * (place > 0)]
            heads += _head(title, f'{_CENTRE} colspan="{len(own)}"')
            roles += own
        rows = (
            _cell(_escaped(name.strip()) or _SPACE) + "".join(map(_figure, roles, texts))
            for name, *texts in cell_grid(self, table)[1:]
        )
        return _table([heads, *rows])

    def key(self, names: Sequence[str]) -> str:
        rows = (_head(self.number(at)) + _cell(_escaped(name)) for at, name in enumerate(names))
        return _table([_head("Key", ' colspan="2"'), *rows])

    def summary(self, wins: Wins) -> str:
        letters = [letter.strip() for letter in summary_letters(wins)]
        rows = ["".join(_head(letter, _CENTRE) for letter in letters) + _head(SUMMARY_TITLE)]
        for cells, letter, name in zip(summary_cells(wins), letters, wins.set_names, strict=True):
            counts = "".join(_cell(cell.replace(" ", _SPACE)) for cell in cells)
            rows.append(counts + _cell(f"<b>{letter}</b> = {_escaped(name)}"))
        return _table(rows)

    def ranking(self, wins: Wins) -> str:
        rows = ["".join(_head(title, _CENTRE) for title in (">-<", ">", "<")) + _head("Resultset")]
        for *counts, result_set in wins.ranking():
            name = _cell(_escaped(wins.set_names[result_set]))
            rows.append("".join(_cell(str(count), _RIGHT) for count in counts) + name)
        return _table(rows)


def _figure(role: str, text: str) -> str:
    text = text.strip()
    if role == "deviation" and text:
        text = f"&plusmn;{_SPACE}{text}"
    return _cell(text or _SPACE, _CENTRE if role == "mark" else _RIGHT)


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _head(text: str, attributes: str = "") -> str:
    return _cell(f"<b>{_escaped(text)}</b>", attributes)


def _cell(markup: str, attributes: str = "") -> str:
    return f"<td{attributes}>{markup}</td>"


def _table(rows: Iterable[str]) -> str:
    lines = "".join(f"   <tr>{row}</tr>\n" for row in rows)
    return f'<table border="1" cellpadding="3" cellspacing="0">\n{lines}</table>\n'
