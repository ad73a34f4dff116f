"""`weka.experiment.PairedTTester`."""

import sys
import time
from typing import Annotated, ClassVar

from wekalike.data import Dataset
from wekalike.errors import DataError, OptionError
from wekalike.experiment.weka.layouts import layout_codec, named_layout
from wekalike.experiment.weka.layouts.base import ResultMatrix
from wekalike.experiment.weka.parts import ExperimentPart
from wekalike.experiment.weka.result_sets import ResultSets
from wekalike.experiment.weka.tester_tables import base_table, count_wins
from wekalike.formats.by_name import read_arff_file, read_data
from wekalike.formats.source import extension
from wekalike.java.numbers import java_text
from wekalike.kinds.command import Command
from wekalike.options.codecs import FILE, RANGE, text_codec
from wekalike.options.option import Option
from wekalike.options.ranges import range_indices, single_index

_COLUMN = text_codec("N", str)


class PairedTTester(ExperimentPart, Command):
    """Compares the schemes in an experiment's results by paired t-tests.

      wekalike PairedTTester -t results.arff -D 1 -R 2 -F 3 -G 4,5,6 -c 13 -b 1

    v marks a significantly higher mean and * a lower one, whether or not higher is better.
    Folds share training rows, so this test finds too much: prefer PairedCorrectedTTester.
    """

    is_corrected: ClassVar[bool] = False

    file: Annotated[str, Option("-t", "The results.", codec=FILE)]
    compared: Annotated[str, Option("-c", "The column to compare.", codec=_COLUMN)]
    data_keys: Annotated[
        str | None, Option("-D", "The columns that name a data set.", codec=RANGE)
    ] = None
    set_keys: Annotated[
        str | None, Option("-G", "The columns that name a result set (a scheme).", codec=RANGE)
    ] = None
    run_column: Annotated[str, Option("-R", "The column of the run.", codec=_COLUMN)] = "last"
    fold_column: Annotated[str | None, Option("-F", "The column of the fold.", codec=_COLUMN)] = (
        None
    )
    base: Annotated[
        int | None, Option("-b", "The result set to compare with; each in turn if none.", min=1)
    ] = None
    level: Annotated[float, Option("-S", "The significance level.", min=0, max=1)] = 0.05
    deviations: Annotated[bool, Option("-V", "Show standard deviations.")] = False
    summary: Annotated[bool, Option("-s", "Show the wins between all pairs instead.")] = False
    ranking: Annotated[bool, Option("-r", "Show a ranking by wins instead.")] = False
    no_heading: Annotated[bool, Option("-n", "Leave out the heading.")] = False
    csv: Annotated[bool, Option("-csv", "Print CSV.")] = False
    latex: Annotated[bool, Option("-L", "Print LaTeX.")] = False
    html: Annotated[bool, Option("-html", "Print HTML.")] = False
    gnuplot: Annotated[bool, Option("-gnuplot", "Print data and a script for gnuplot.")] = False
    significance: Annotated[bool, Option("-significance", "Print only the marks.")] = False
    matrix: Annotated[
        ResultMatrix | None,
        Option(
            "-result-matrix",
            'A layout with settings: "ResultMatrixPlainText -mean-prec 3 -show-avg".',
            codec=layout_codec(),
        ),
    ] = None

    def __post_init__(self) -> None:
        if len(self._chosen_layouts()) + (self.matrix is not None) > 1:
            raise OptionError(
                "Give only one of -csv -L -html -gnuplot -significance -result-matrix."
            )

    def run(self) -> None:
        # Results are often kept under any name, and WEKA takes them all for ARFF.
        results = (read_data if extension(self.file) == ".csv" else read_arff_file)(self.file)
        sets = self._result_sets(results)
        layout = self.matrix or named_layout([*self._chosen_layouts(), "PlainText"][0])
        layout = layout.replace(
            deviations=(self.deviations or layout.deviations) and layout.has_figures
        )
        heading = "" if self.no_heading else self._heading(results, sets, layout)
        sys.stdout.write(heading + self._body(sets, layout))

    def _chosen_layouts(self) -> list[str]:
        asked = {
            "CSV": self.csv,
            "Latex": self.latex,
            "HTML": self.html,
            "GnuPlot": self.gnuplot,
            "Significance": self.significance,
        }
        return [name for name, is_asked in asked.items() if is_asked]

    def _result_sets(self, results: Dataset) -> ResultSets:
        if not len(results):
            raise DataError(f"{self.file} holds no results.")
        names = results.header.names
        compared = _column("-c", self.compared, names)
        if not (attribute := results.header.attributes[compared]).is_numeric:
            raise OptionError(f"-c {self.compared} is {attribute.name!r}, which is not numeric.")
        folds = [_column("-F", self.fold_column, names)] if self.fold_column else []
        sets = ResultSets(
            results,
            compared=compared,
            data_keys=range_indices(self.data_keys or "", names),
            set_keys=range_indices(self.set_keys or "", names),
            order_keys=[*folds, _column("-R", self.run_column, names)],
            corrected=self.is_corrected,
        )
        if self.base and self.base > len(sets.set_names):
            raise OptionError(f"-b {self.base}: there are {len(sets.set_names)} result sets.")
        return sets

    def _heading(self, results: Dataset, sets: ResultSets, layout: ResultMatrix) -> str:
        run = _column("-R", self.run_column, results.header.names) + 1
        compared = _column("-c", self.compared, results.header.names)
        words = [self.full_name()]
        words += ["-G", self.set_keys] if self.set_keys else []
        words += ["-D", self.data_keys] if self.data_keys else []
        words += ["-R", str(run), "-S", java_text(self.level), *["-V"] * self.deviations]
        fields = {
            "Tester": f'{" ".join(words)} -result-matrix "{layout.spec()}"',
            "Analysing": results.header.names[compared],
            "Datasets": len(sets.data_names),
            "Resultsets": len(sets.set_names),
            "Confidence": f"{java_text(self.level)} (two tailed)",
            "Sorted by": "-",
            "Date": _short_date(time.localtime()),
        }
        return "".join(f"{name + ':':<12}{value}\n" for name, value in fields.items()) + "\n\n"

    def _body(self, sets: ResultSets, layout: ResultMatrix) -> str:
        if self.ranking or self.summary:
            wins = count_wins(sets, self.level)
            asked = [layout.ranking] * self.ranking + [layout.summary] * self.summary
            return "".join(text_of(wins) + "\n" for text_of in asked)
        bases = [self.base - 1] if self.base else range(len(sets.set_names))
        tables = (layout.with_key(base_table(sets, base, self.level)) + "\n" for base in bases)
        key = named_layout("PlainText").key_lines(sets.set_names) + "\n\n"
        return key * self.is_corrected + "".join(tables)


def _column(flag: str, word: str, names: tuple[str, ...]) -> int:
    try:
        return single_index(word, names)
    except OptionError as error:
        raise OptionError(f"{flag}: {error}") from None


def _short_date(now: time.struct_time) -> str:
    clock = f"{now.tm_hour % 12 or 12}:{now.tm_min:02} {'AM' if now.tm_hour < 12 else 'PM'}"
    return f"{now.tm_mon}/{now.tm_mday}/{now.tm_year % 100:02}, {clock}"
