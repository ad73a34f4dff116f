"""Figures for pages and papers, drawn by matplotlib, which is optional."""

import importlib.util
import io
import warnings
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wekalike.errors import OptionError, WekalikeError, warn
from wekalike.files import open_output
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
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
    "savefig.dpi": 300,
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_NO_METADATA = {
    "pdf": dict.fromkeys(("Creator", "Producer", "CreationDate")),
    "svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
    "png": dict.fromkeys(("Software",)),
}


class Size(NamedTuple):
    """In inches."""

    width: float
    height: float


class Plot(NamedTuple):
    """A figure that is yet to be drawn."""

    title: str
    size: Size
    draw: Callable[["Figure"], None]


def plots_or_advice(draw_all: Callable[[], str]) -> str:
    if importlib.util.find_spec("matplotlib") is None:
        warn(_ADVICE)
        return paragraph(_ADVICE)
    return draw_all()


def figure_html(title: str, size: Size, draw: Callable[["Figure"], None]) -> str:
    # The browser draws the letters, with its own fonts.
    text = _rendered(Plot(title, size, draw), "svg")[0].decode()
    caption = escape(printable(title))
    return f"<figure><figcaption>{caption}</figcaption>{text[text.index('<svg') :]}</figure>"


def check_file_format(file_format: str) -> None:
    """Refuse, before any work, figures that `save_plot` could not write."""
    if file_format not in _NO_METADATA:
        raise OptionError(f"A figure can be {', '.join(_NO_METADATA)}, but not {file_format!r}.")
    if importlib.util.find_spec("matplotlib") is None:
        raise WekalikeError("Figures need matplotlib: pip install 'wekalike[plots]'.")


def save_plot(plot: Plot, path: Path) -> None:
    """In the format that the name ends in, and without the title, which a paper's caption gives."""
    file_format = path.suffix.removeprefix(".")
    check_file_format(file_format)
    content, lacks_letters = _rendered(plot, file_format, crop=True)
    if lacks_letters and file_format != "svg":
        warn(f"The font of {path} lacks some letters of a name. An SVG file can show them.")
    with open_output(path) as stream:
        stream.write(content)


def _rendered(plot: Plot, file_format: str, *, crop: bool = False) -> tuple[bytes, bool]:
    """The file's content, and whether the font lacks a letter."""
    import matplotlib
    from matplotlib.figure import Figure

    content = io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph .* missing|Matplotlib currently does not support")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)
        figure = Figure(figsize=plot.size)
        plot.draw(figure)
        metadata, box = _NO_METADATA[file_format], "tight" if crop else None
        figure.savefig(content, format=file_format, metadata=metadata, bbox_inches=box)
    return content.getvalue(), any("Glyph" in str(each.message) for each in caught)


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
