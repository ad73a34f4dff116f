"""Finding the separator and the header of a CSV file from its first rows."""

import contextlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from wekalike.errors import DataError, warn
from wekalike.formats._csv_fields import Fields
from wekalike.formats.csv_dialect import CsvDialect
from wekalike.formats.csv_header import Row, count_titles, doubt_about_header, heads_numbers
from wekalike.formats.csv_numbers import is_number
from wekalike.formats.messages import located
from wekalike.formats.source import extension

_SEPARATORS = ",;\t|"
_SAMPLE_ROWS = 40
_SAMPLE_FIELDS = 50_000
_SHORT_HEADER = (
    "The header is one name short of the rows, as R's write.table leaves it for row names"
)


@dataclass(frozen=True)
class Layout:
    separator: str
    first_line: int = 1
    """What stands above this line is not part of the table."""
    row_width: int = 0
    """How many fields most rows have, if those that the header lacks are empty; else 0."""


@dataclass(frozen=True)
class _Sample:
    """The first rows, as one separator parts them."""

    separator: str
    rows: list[Row]
    titles: int
    width: int
    """As `Layout.row_width`. If it is 0, the separator does not fit."""

    @property
    def header(self) -> Row:
        return self.rows[self.titles] if self.rows else Row(1, [])

    @property
    def body(self) -> list[Row]:
        return self.rows[self.titles + 1 :]

    @property
    def is_header_short(self) -> bool:
        width = len(self.header.fields)
        return width > 1 and {len(row.fields) for row in self.body} == {width + 1}

    def holds(self, character: str) -> bool:
        """Whether values have it in them, other than as the decimal comma of a number."""
        fields = (field for row in self.body for field in row.fields)
        return any(character in field and not is_number(field) for field in fields)


def find_layout(
    start: bytes, dialect: CsvDialect, name: str, known_names: Collection[str] = ()
) -> Layout:
    """Refuse a file whose first rows leave its separator or its header in doubt."""
    start = start.decode(errors="replace").encode()
    present = [each for each in _SEPARATORS if each == "," or each.encode() in start]
    samples = [_sample(start, each, dialect) for each in dialect.separator or present]
    if fitting := [each for each in samples if each.width]:
        sample = _only_one(fitting, name)
    else:
        sample = max(samples, key=lambda each: len(each.header.fields))
        if len(sample.header.fields) < 2 and not dialect.separator:
            _refuse_blanks(_sample(start, " ", dialect), sample, name)
        elif dialect.has_header and sample.is_header_short:
            cure = f"Begin it with {sample.separator!r}, or quote the fields that hold that."
            raise DataError(located(name, sample.header.line, f"{_SHORT_HEADER}. {cure}"))
    line = sample.header.line
    if dialect.header_line is None and sample.rows:
        if doubt := doubt_about_header(sample.rows, sample.titles, known_names):
            raise DataError(located(name, line, doubt))
        if sample.titles:
            _report_titles(sample, name)
    return Layout(sample.separator, line if sample.rows else dialect.header_line or 1, sample.width)


def _sample(start: bytes, separator: str, dialect: CsvDialect) -> _Sample:
    """The first rows up to any fault: the real reading will report that."""
    fields = Fields([start], "", separator, dialect.quotes, dialect.missing)
    fields.skip_to(dialect.header_line or 1)
    rows: list[Row] = []
    size = 0
    with contextlib.suppress(DataError):
        while len(rows) < _SAMPLE_ROWS and (len(rows) < 3 or size < _SAMPLE_FIELDS):
            if (record := fields.record(len(rows[-1].fields) if rows else 0)) is None:
                break
            rows.append(Row(*record))
            size += len(record[1])
    titles = count_titles(rows) if dialect.header_line is None else 0
    width = _agreed_width([row.fields for row in rows[titles:]], needs_rows=titles > 0)
    return _Sample(separator, rows, titles if width else 0, width)


def _agreed_width(rows: list[list[str]], *, needs_rows: bool) -> int:
    """The number of fields in most rows if it suits the first and is more than one, or else 0."""
    if len(rows) < 1 + needs_rows or len(rows[0]) < 2:
        return 0
    header, body = rows[0], rows[1:] or rows
    width, count = Counter(map(len, body)).most_common(1)[0]
    has_extras = any(header[width:]) or any(
        any(row[len(header) :]) for row in body if len(row) == width
    )
    return 0 if has_extras or 2 * count < len(body) else width


def _only_one(fitting: list[_Sample], name: str) -> _Sample:
    """Of the separators that fit, those count whose header comes first, and `|` only alone."""
    line = min(each.header.line for each in fitting)
    rivals = [each for each in fitting if each.header.line == line]
    rivals = [each for each in rivals if each.separator != "|"] or rivals
    for sample in rivals:
        if len(rivals) == 1 or (sample.separator == "\t" and extension(name) == ".tsv"):
            return sample
    for sample in reversed(rivals):
        if not any(sample.holds(other.separator) for other in rivals):
            return sample
    choices = " or ".join(repr(each.separator) for each in rivals)
    message = f"The separator could be {choices}. Name it: wekalike CSVLoader FILE -F SEPARATOR."
    raise DataError(located(name, line, message))


def _refuse_blanks(by_blanks: _Sample, as_one_column: _Sample, name: str) -> None:
    """Blanks are never taken for the separator, since text has them too."""
    rows = [Row(row.line, list(filter(None, row.fields))) for row in by_blanks.rows]
    by_blanks = _Sample(" ", rows, 0, 0)
    line, names = by_blanks.header
    is_table = len(names) > 1 and {len(row.fields) for row in by_blanks.body} == {len(names)}
    if by_blanks.is_header_short:
        body = [Row(row.line, row.fields[1:]) for row in by_blanks.body]
    else:
        body = by_blanks.body if is_table else []
    has_numbers = heads_numbers(names, body) or all(map(is_number, names))
    if body and (has_numbers or not as_one_column.rows):
        short = f" {_SHORT_HEADER}." if by_blanks.is_header_short else ""
        message = (
            f"The fields seem to be separated by blanks.{short} Save the file with commas, "
            "or name the separator: wekalike CSVLoader FILE -F SEPARATOR."
        )
        raise DataError(located(name, line, message))


def _report_titles(sample: _Sample, name: str) -> None:
    first, last = sample.rows[0].line, sample.rows[sample.titles - 1].line
    skipped = f"line {first} as a title" if first == last else f"lines {first} to {last} as titles"
    warn(
        f"{name}: Skipping {skipped}, and taking the names of the columns from line "
        f"{sample.header.line}. --header-line chooses the line."
    )
