"""Figures for pages: drawn by matplotlib, which is optional, and kept as SVG with live text."""

import importlib.util
import io
import warnings
from collections.abc import Callable, Iterable
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from wekalike.errors import warn
from wekalike.markup.page import paragraph
from wekalike.terminal import printable, text_columns

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

BLUE, ORANGE, GREY, INK = "#3b86c4", "#e8892b", "#bbbbbb", "#222222"

_ADVICE = "The report has no plots. For those, pip install 'wekalike[plots]' and run this again."
_INCHES_PER_LETTER = 0.085
_SETTINGS: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "wekalike",  # The same results then give the same file.
    "text.parse_math": False,  # A name may hold dollar signs.
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


class Size(NamedTuple):
    """In inches."""

    width: float
    height: float


def plots_or_advice(draw_all: Callable[[], str]) -> str:
    if importlib.util.find_spec("matplotlib") is None:
        warn(_ADVICE)
        return paragraph(_ADVICE)
    return draw_all()


def figure_html(title: str, size: Size, draw: Callable[["Figure"], None]) -> str:
    import matplotlib
    from matplotlib.figure import Figure

    drawing = io.StringIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        # The browser draws the letters, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)
        figure = Figure(figsize=size)
        draw(figure)
        figure.savefig(drawing, format="svg", metadata=_NO_METADATA)
    text, caption = drawing.getvalue(), escape(printable(title))
    return f"<figure><figcaption>{caption}</figcaption>{text[text.index('<svg') :]}</figure>"


def gallery(figures: Iterable[str]) -> str:
    return f'<div class="gallery">{"".join(figures)}</div>'


def place_axes(figure: "Figure", *, left: float, bottom: float, right: float, top: float) -> "Axes":
    """Axes with margins in inches. An automatic layout would draw everything twice."""
    width, height = figure.get_size_inches()
    inner = (1 - (left + right) / width, 1 - (bottom + top) / height)
    return figure.add_axes((left / width, bottom / height, *inner))


def label_width(labels: Iterable[str]) -> float:
    """Inches that leave room for the longest of these."""
    return 0.25 + _INCHES_PER_LETTER * max(text_columns(printable(label)) for label in labels)
