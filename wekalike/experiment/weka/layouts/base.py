"""The settings that all layouts share, and the texts of a table's cells."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from wekalike.experiment.paired import decimal_text, decimals_to_show
from wekalike.experiment.weka.parts import ExperimentPart
from wekalike.experiment.weka.tester_tables import Entry, Table, Wins
from wekalike.java.text import align_left, align_right, cut, java_length
from wekalike.options.option import Option

SUMMARY_TITLE = "(No. of datasets where [col] >> [row])"
_FILTER_SUFFIX = re.compile(r"-(?:weka\.filters|unsupervised|supervised)\..*")
_MOST = 1000
_USUAL_DECIMALS = 2


def _size(flag: str, purpose: str) -> Option:
    return Option(flag, purpose, min=0, max=_MOST)


class Texts(NamedTuple):
    """One result set on one data set. All are empty if it could not be compared."""

    mean: str
    deviation: str
    mark: str


class Line(NamedTuple):
    name: str
    pairs: str
    cells: list[Texts]


class ResultMatrix(ExperimentPart):
    """Subclasses write `table` and `key`. Wins are plain text unless they say otherwise."""

    usual_settings: ClassVar[dict[str, Any]] = {}
    has_figures: ClassVar[bool] = True
    brackets: ClassVar[str] = "()"
    marks: ClassVar[dict[int, str]] = {1: "v", 0: " ", -1: "*"}

    mean_decimals: Annotated[int, _size("-mean-prec", "Decimals of means.")] = _USUAL_DECIMALS
    deviation_decimals: Annotated[int, _size("-stddev-prec", "Decimals of deviations.")] = 2
    column_name_width: Annotated[int, _size("-col-name-width", "Cut names of schemes.")] = 0
    row_name_width: Annotated[int, _size("-row-name-width", "Cut names of data sets.")] = 0
    mean_width: Annotated[int, _size("-mean-width", "Least columns for a mean.")] = 0
    deviation_width: Annotated[int, _size("-stddev-width", "Least columns for a deviation.")] = 0
    mark_width: Annotated[int, _size("-sig-width", "Least columns for a mark.")] = 0
    count_width: Annotated[int, _size("-count-width", "Columns for the number of pairs.")] = 0
    deviations: Annotated[bool, Option("-show-stddev", "As the tester's -V.")] = False
    average: Annotated[bool, Option("-show-avg", "Add the mean of each column.")] = False
    remove_filters: Annotated[bool, Option("-remove-filter", "No filters in names.")] = False
    name_columns: Annotated[bool, Option("-print-col-names", "Name the schemes.")] = False
    name_rows: Annotated[bool, Option("-print-row-names", "Name the data sets.")] = False
    number_columns: Annotated[bool, Option("-enum-col-names", "Number the schemes.")] = False
    number_rows: Annotated[bool, Option("-enum-row-names", "Number the data sets.")] = False

    def table(self, table: Table) -> str:
        raise NotImplementedError

    def key(self, names: Sequence[str]) -> str:
        return "Key:\n" + self.key_lines(names)

    def with_key(self, table: Table) -> str:
        return self.table(table) + (f"\n\n{self.key(table.set_names)}" * self.number_columns)

    def key_lines(self, names: Sequence[str]) -> str:
        return "".join(f"{self.number(place)} {name}\n" for place, name in enumerate(names))

    def summary(self, wins: Wins) -> str:
        letters = summary_letters(wins)
        text = "".join(f" {letter}" for letter in letters) + f"  {SUMMARY_TITLE}\n"
        for place, cells in enumerate(summary_cells(wins)):
            title = self.replace(column_name_width=0).column_title(wins.set_names, place)
            text += "".join(f" {cell}" for cell in cells)
            text += f" | {letters[place].strip()} = {title}\n"
        return text

    def ranking(self, wins: Wins) -> str:
        heads, *rows = ranking_cells(wins)
        names = [wins.set_names[rank.result_set] for rank in wins.ranking()]
        lines = zip([heads, *rows], ["Resultset", *names], strict=True)
        return "".join(f"{' '.join(cells)} {name}\n" for cells, name in lines)

    def bracketed(self, text: object) -> str:
        return f"{self.brackets[0]}{text}{self.brackets[1]}"

    def number(self, place: int) -> str:
        return self.bracketed(place + 1)

    def column_title(self, names: Sequence[str], place: int) -> str:
        words = [self.number(place)] * self.number_columns + [names[place]] * self.name_columns
        return _at_most(" ".join(words), self.column_name_width)

    def column_titles(self, table: Table) -> list[str]:
        return [self.column_title(table.set_names, place) for place in table.shown]

    def tallies(self, table: Table) -> list[str]:
        """For each result set but the base."""
        places = range(1, len(table.shown))
        return [self.bracketed("/".join(map(str, table.tally(place)))) for place in places]

    def lines(self, table: Table) -> list[Line]:
        """A line for each data set and, if asked for, one of averages."""
        lines = []
        for row in table.rows:
            cells = [self._texts(entry, row.noise) for entry in row.entries]
            lines.append(Line(self._row_title(row.name, row.data_set), f"({row.pairs})", cells))
        if self.average:
            means = (table.average(place) for place in range(len(table.shown)))
            noise = max(row.noise for row in table.rows)
            cells = [
                Texts(decimal_text(mean, self._decimals_of(mean, noise)) or "NaN", "", "")
                for mean in means
            ]
            lines.append(Line("Average", "", cells))
        return lines

    def framed_lines(self, table: Table) -> list[Line]:
        """The lines, between one of titles and one of tallies."""
        titles = [Texts(title, "", "") for title in self.column_titles(table)]
        tallies = [Texts("", "", tally) for tally in ("", *self.tallies(table))]
        last = Line(self.bracketed("v/ /*"), "", tallies)
        return [Line("Dataset", "", titles), *self.lines(table), last]

    def aligned(self, lines: list[Line]) -> list[Line]:
        """Each mean, deviation and mark padded on the left to the widest of its column."""
        least = (self.mean_width, self.deviation_width * self.deviations, self.mark_width)
        columns = zip(*(line.cells for line in lines), strict=True)
        rows = zip(*(_aligned_column(cells, least) for cells in columns), strict=True)
        return [line._replace(cells=list(cells)) for line, cells in zip(lines, rows, strict=True)]

    def _decimals_of(self, mean: float, noise: float) -> int:
        """More than the usual ones, if the mean would print as 0. Other settings are obeyed."""
        if self.mean_decimals != _USUAL_DECIMALS:
            return self.mean_decimals
        return decimals_to_show(mean, self.mean_decimals, noise)

    def _texts(self, entry: Entry, noise: float) -> Texts:
        (mean, deviation), verdict = entry
        if verdict is None:
            return Texts("", "", "")
        decimals = self._decimals_of(mean, noise)
        gained = decimals - self.mean_decimals
        spread = decimal_text(deviation, self.deviation_decimals + gained) or "NaN"
        return Texts(decimal_text(mean, decimals), spread * self.deviations, self.marks[verdict])

    def _row_title(self, name: str, place: int) -> str:
        name = _FILTER_SUFFIX.sub("", name) if self.remove_filters else name
        title = " ".join([self.number(place)] * self.number_rows + [name] * self.name_rows)
        return _at_most(title, self.row_name_width)


def fit(text: str, width: int) -> str:
    return align_left(cut(text, max(width, 0)), width)


def fit_right(text: str, width: int) -> str:
    return align_right(cut(text, max(width, 0)), width)


def widest(texts: Sequence[str]) -> int:
    return max(map(java_length, texts))


def summary_letters(wins: Wins) -> list[str]:
    places = range(len(wins.set_names))
    return [chr(ord("a") + place % 26).rjust(_summary_width(wins)) for place in places]


def summary_cells(wins: Wins) -> list[list[str]]:
    def cell(row: int, column: int) -> str:
        counts = f"{wins.any_margin[row][column]} ({wins.significant[row][column]})"
        return ("-" if row == column else counts).rjust(_summary_width(wins))

    places = range(len(wins.set_names))
    return [[cell(row, column) for column in places] for row in places]


def ranking_cells(wins: Wins) -> list[list[str]]:
    """The heads, and then each result set's lead, wins and losses."""
    ranks = wins.ranking()
    width = max(3, 1 + len(str(max(max(rank.wins, rank.losses) for rank in ranks))))
    rows = [(">-<", ">", "<"), *((rank.lead, rank.wins, rank.losses) for rank in ranks)]
    return [[str(cell).rjust(width) for cell in row] for row in rows]


def _summary_width(wins: Wins) -> int:
    return 2 * len(str(max(len(wins.set_names), wins.data_sets))) + 3


def _aligned_column(cells: Sequence[Texts], least: Sequence[int]) -> list[Texts]:
    widths = list(map(max, least, map(widest, zip(*cells, strict=True))))
    return [Texts(*map(align_right, texts, widths)) for texts in cells]


def _at_most(name: str, width: int) -> str:
    return cut(name, width) if width else name
