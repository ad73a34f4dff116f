"""Finding the pattern in which a column's dates are written."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wekalike.data.header import Attribute
from wekalike.data.spelling import means_missing
from wekalike.data.written import date_in
from wekalike.errors import DataError

_DAYS = {
    r"\d{4}([-/.])\d\d?\1\d\d?": ("yyyy{0}MM{0}dd",),
    r"\d\d?([-/.])\d\d?\1\d{4}": ("dd{0}MM{0}yyyy", "MM{0}dd{0}yyyy"),
    r"\d\d?([-/.])\d\d?\1\d\d": ("dd{0}MM{0}yy", "MM{0}dd{0}yy"),
    r"\d\d?([- /]?)[A-Za-z]{3,9}\1\d{4}": ("dd{0}MMM{0}yyyy",),
    r"\d\d?([- /]?)[A-Za-z]{3,9}\1\d\d": ("dd{0}MMM{0}yy",),
    r"[A-Za-z]{3,9} \d\d?(,?) \d{4}": ("MMM d{0} yyyy",),
    r"[A-Za-z]{3,9}([- ])\d{4}": ("MMM{0}yyyy",),
    r"(?:19|20)\d\d([-/])\d\d": ("yyyy{0}MM",),
    r"\d\d?(/)\d{4}": ("MM{0}yyyy",),
    r"(?:19|20)\d{6}": ("yyyyMMdd",),
}
_WEEKDAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*(,?) "
_TIME = r"(,? |T)\d\d?:\d\d(:\d\d)?(\.\d+)?( ?[AaPp][Mm])?( ?)(Z|[+-]\d\d:?\d\d|[A-Z]{3,4})?$"
_FROM_STRFTIME = dict(
    zip(
        "YymdHIMSfpbBaAz",
        "yyyy yy MM dd HH hh mm ss SSS a MMM MMMM EEE EEEE Z".split(),  # noqa: SIM905
        strict=True,
    )
)
_TEXTS_LOOKED_AT = 50
_FEWEST_DIGITS = 3


def fitting_patterns(texts: Sequence[str]) -> list[str]:
    """The patterns that read all the texts: none, one, or a day-first and a month-first one."""
    return [
        pattern
        for pattern in _candidates(texts)
        if all(date_in(text, pattern) is not None for text in texts)
    ]


def pattern_of(name: str, texts: Sequence[str]) -> str:
    """The pattern of a column. It is refused if no date tells the day from the month."""
    patterns = _candidates(texts)
    if not patterns:
        raise DataError(
            f"The dates in column {name!r}, such as {texts[0][:60]!r}, are in no usual form. "
            f"Give their pattern, as in --date '{name}=dd/MM/yyyy HH:mm'."
        )
    if len(patterns) == 1:
        return patterns[0]
    for text in texts:
        fitting = [pattern for pattern in patterns if date_in(text, pattern) is not None]
        if len(fitting) == 1:
            return fitting[0]
    raise DataError(
        f"The dates in column {name!r}, such as {texts[0][:60]!r}, could be day-first or "
        f"month-first. Say which, with --date '{name}={patterns[0]}' or "
        f"--date '{name}={patterns[1]}'."
    )


def as_resaved(attribute: Attribute, texts: Sequence[str]) -> Attribute:
    """A model's attribute, in the pattern of new rows whose dates a spreadsheet has rewritten.

    One date that fits the model's pattern keeps it, so that a slip cannot swap days and months.
    """
    if attribute.role != "date":
        return attribute
    texts, known = [text for text in texts if not means_missing(text)], attribute.date_format
    if any(date_in(text, known) is not None for text in texts):
        return attribute
    patterns = [each for each in fitting_patterns(texts) if "d" in each or "d" not in known]
    if len(patterns) > 1:
        raise DataError(
            f"The dates in column {attribute.name!r}, such as {texts[0][:60]!r}, could be "
            f"day-first or month-first. Write them as in the training file, {known}."
        )
    return replace(attribute, date_format=patterns[0]) if patterns else attribute


def checked_pattern(pattern: str) -> str:
    """A pattern in Java's letters, given in those or in `strftime`'s."""
    from wekalike.java.dates import date_pattern

    if "%" in pattern:
        pattern = re.sub(
            r"%(\w)|[A-Za-z]+",
            lambda match: _FROM_STRFTIME.get(match[1], "%") if match[1] else f"'{match[0]}'",
            pattern,
        )
    date_pattern(pattern).refuse_slips()
    return pattern


def _candidates(texts: Sequence[str]) -> list[str]:
    """Those of the longest text that has any, since a time of midnight is often left out."""
    longest_first = sorted(texts[:_TEXTS_LOOKED_AT], key=len, reverse=True)
    return next(filter(None, map(_patterns_like, longest_first)), [])


def _patterns_like(text: str) -> list[str]:
    if sum(map(str.isdigit, text)) < _FEWEST_DIGITS:
        return []
    text, before, after = text.strip(), "", ""
    if weekday := re.match(_WEEKDAY, text):
        text, before = text[weekday.end() :], f"EEE{weekday[1]} "
    if time := re.search(_TIME, text):
        text, after = text[: time.start()], _time_pattern(time)
    for form, days in _DAYS.items():
        if match := re.fullmatch(form, text):
            return [before + day.format(*match.groups()) + after for day in days]
    return []


def _time_pattern(time: re.Match[str]) -> str:
    lead, seconds, fraction, half_day, gap, zone = time.groups("")
    clock = ("hh:mm" if half_day else "HH:mm") + ":ss" * bool(seconds) + ".SSS" * bool(fraction)
    zone_letters = "XXX" if zone == "Z" or ":" in zone else "z" * bool(zone)
    return lead.replace("T", "'T'") + clock + re.sub(r"\w+", "a", half_day) + gap + zone_letters
