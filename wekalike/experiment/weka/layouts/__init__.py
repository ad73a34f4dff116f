"""The layouts of the testers' tables, which WEKA calls result matrices."""

from wekalike.errors import OptionError
from wekalike.experiment.weka.layouts.base import ResultMatrix
from wekalike.experiment.weka.layouts.csv import ResultMatrixCSV
from wekalike.experiment.weka.layouts.gnuplot import ResultMatrixGnuPlot
from wekalike.experiment.weka.layouts.html import ResultMatrixHTML
from wekalike.experiment.weka.layouts.latex import ResultMatrixLatex
from wekalike.experiment.weka.layouts.plain import ResultMatrixPlainText, ResultMatrixSignificance
from wekalike.experiment.weka.parts import choose, refuse_leftovers
from wekalike.options.codecs import Codec
from wekalike.options.words import OptionList, split_options
from wekalike.scheme.parsing import take_values

_LAYOUTS = (
    ResultMatrixPlainText,
    ResultMatrixCSV,
    ResultMatrixLatex,
    ResultMatrixHTML,
    ResultMatrixGnuPlot,
    ResultMatrixSignificance,
)


def named_layout(ending: str) -> ResultMatrix:
    """The layout that a flag such as -csv stands for."""
    kind = choose(f"ResultMatrix{ending}", _LAYOUTS, "result matrix")
    return kind(**{"name_rows": True, "number_columns": True, **kind.usual_settings})


def layout_codec() -> Codec:
    return Codec("LAYOUT", _parse_layout, lambda layout: layout, lambda layout: layout.spec())


def _parse_layout(spec: str) -> ResultMatrix:
    words = split_options(spec)
    if not words:
        raise OptionError("the layout's name is missing")
    kind = choose(words[0], _LAYOUTS, "result matrix")
    options = OptionList(words[1:])
    given = take_values(kind, options)
    refuse_leftovers(kind, options, "PairedTTester")
    usual = named_layout(kind.__name__.removeprefix("ResultMatrix"))
    # Here WEKA gives deviations as many decimals as the counts have columns, if they have any.
    given.setdefault("deviation_decimals", usual.count_width or usual.deviation_decimals)
    # A column or row that is not named is numbered.
    given["number_columns"] = "number_columns" in given or "name_columns" not in given
    given["number_rows"] = "number_rows" in given or "name_rows" not in given
    return usual.replace(**{"name_columns": False, "name_rows": False, **given})
