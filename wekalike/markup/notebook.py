"""Captions, tables and model texts as HTML, for a notebook or a page."""

from collections.abc import Iterable, Sequence
from html import escape

from wekalike.markup.tree import tree_svg

_MOST_LINES = 2000
# Without this, a notebook typesets whatever stands between two dollar signs.
NO_MATH = 'class="tex2jax_ignore mathjax_ignore"'


def caption(text: str) -> str:
    return f"<p {NO_MATH}><b>{escape(text)}</b></p>"


def preformatted(text: str) -> str:
    lines = text.strip("\n").split("\n")
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"... {len(lines) - _MOST_LINES:,} more lines; print() shows all"]
    shown = escape("\n".join(lines))
    return f'<pre style="max-height:40em;overflow:auto">{shown}</pre>'


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table in which the first cell of each row is its heading."""
    head = f"<thead><tr>{_cells('th', heads)}</tr></thead>" if heads else ""
    body = "".join(f"<tr>{_cells('th', row[:1])}{_cells('td', row[1:])}</tr>" for row in rows)
    return f"<table {NO_MATH}>{head}<tbody>{body}</tbody></table>"


def model_html(title: str, text: str, graph: str | None) -> str:
    """A model's text, folded away under a drawing if its graph is a tree of modest size."""
    drawing = tree_svg(graph) if graph else None
    if drawing is None:
        return caption(title) + preformatted(text)
    folded = f"<details><summary>As text</summary>{preformatted(text)}</details>"
    return f'{caption(title)}<div {NO_MATH} style="overflow:auto">{drawing}</div>{folded}'


def _cells(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
