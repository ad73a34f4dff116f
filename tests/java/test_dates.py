import datetime
import random
import time

import pytest

from wekalike.errors import DataError
from wekalike.java.calendar import reread_local_zone
from wekalike.java.dates import (
    DEFAULT_DATE_PATTERN,
    DatePattern,
    date_pattern,
    format_date,
    parse_date,
)

FULL = "yyyy-MM-dd HH:mm:ss.SSS"


@pytest.fixture
def berlin():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "Europe/Berlin")
        reread_local_zone()
        yield
    reread_local_zone()


def utc(text):
    return round(datetime.datetime.fromisoformat(f"{text}+00:00").timestamp() * 1000)


@pytest.mark.parametrize(
    ("pattern", "text", "instant"),
    [
        ("yyyy-MM-dd", "1965-7-4", "1965-07-04 00:00"),
        ("yyyyMMddHHmm", "202001020304", "2020-01-02 03:04"),
        ("d/M/yyyy", "1/ 2/2020", "2020-02-01 00:00"),
        ("EEE, d MMM yyyy", "SATURDAY, 1 february 2020", "2020-02-01 00:00"),
        ("MMMM yyyy", "Jun 2020", "2020-06-01 00:00"),
        ("hh:mm a", "12:30 am", "1970-01-01 00:30"),
        ("h 'o''clock' a", "1 o'clock PM", "1970-01-01 13:00"),
        ("kk", "24", "1970-01-01 00:00"),
        ("ss.SSS", "01.5", "1970-01-01 00:00:01.500"),
        ("ss.S", "01.5", "1970-01-01 00:00:01.005"),
        ("yyyy-DDD", "2020-366", "2020-12-31 00:00"),
        ("yyyy-MM-dd", "2020-01-02T00:00:00.000Z", "2020-01-02 00:00"),
        ("HH:mm", "10:00 +00:00 ", "1970-01-01 10:00"),
        ("HH:mm z", "10:00 Pacific Daylight Time", "1970-01-01 17:00"),
        ("z yyyy", "akst 2020", "2020-01-01 09:00"),
        ("yyyy z", "2020 SGT", "2019-12-31 16:00"),
        ("yyyy z", "2013 MSK", "2012-12-31 20:00"),
        ("yyyy z", "2020 MSK", "2019-12-31 21:00"),
        ("yyyy z", "2015 BRST", "2015-01-01 02:00"),
        ("yyyy z", "2015 BRT", "2015-01-01 03:00"),
        ("YYYY-MM-dd", "2020-06-15", "2020-06-15 00:00"),
        ("HH:mm Z", "10:00 -0330", "1970-01-01 13:30"),
        ("HH:mmXXX", "10:00+02:00", "1970-01-01 08:00"),
        ("HH:mmXXX", "10:00Z", "1970-01-01 10:00"),
        ("HH:mm z", "10:00 PST", "1970-01-01 18:00"),
        ("HH:mm z", "10:00 GMT+2:00", "1970-01-01 08:00"),
    ],
)
def test_parsing(pattern, text, instant):
    assert parse_date(text, pattern) == utc(instant)


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("yyyy-MM-dd", "2021-02-29"),
        ("yyyy-MM-dd", "2021-13-01"),
        ("yyyy-MM-dd", "2021/01/01"),
        ("yyyy-MM-dd", "1582-10-10"),
        ("yyyy", "0"),
        ("yyyy-MM-dd", "20200000000001-01-01"),
        ("yyyy", ""),
        ("hh", "13"),
        ("HH:mm", "23:60"),
        ("HH a", "01 PM"),
        ("SSS", "1000"),
        ("yyyy-D", "2021-366"),
        ("EEE yyyy-MM-dd", "Mon 2020-02-01"),
    ],
)
def test_what_does_not_fit(pattern, text):
    with pytest.raises(DataError, match=pattern):
        parse_date(text, pattern)


@pytest.mark.parametrize(("pattern", "fault"), [("yyyy-MM-ddTHH", "letter T"), ("yy'x", "quote")])
def test_bad_patterns(pattern, fault):
    with pytest.raises(DataError, match=fault):
        format_date(0, pattern)


@pytest.mark.parametrize(
    ("pattern", "text", "cause"),
    [
        (DEFAULT_DATE_PATTERN, "2020-01-02T03:04:05+02:00", "'.02:00' is left over"),
        (DEFAULT_DATE_PATTERN, "2020-01-02T03:04:05.250", "'.250' is left over"),
        ("yyyy-MM-dd", "2020-01-02 10:00", "' 10:00' is left over"),
        ("HH:mm", "03:00 PM", "' PM' is left over"),
        ("HH:mm", "03:00 EST", "' EST' is left over"),
        ("yyyy", "44 BC", "' BC' is left over"),
        ("hh:mm", "12:30", "noon or midnight"),
        ("hh:mm", "15:30", "Write HH"),
        ("HH z", "10 IST", "or several"),
    ],
)
def test_no_part_of_a_time_is_lost(pattern, text, cause):
    with pytest.raises(DataError, match=cause):
        parse_date(text, pattern)


@pytest.mark.parametrize(
    ("pattern", "cure"),
    [
        ("yyyy-mm-dd", "Write M"),
        ("dd/mm/yyyy HH:mm", "Write M"),
        ("yyyy-mm-dd HH:MM", "Write M"),
        ("yyyy-MM-DD", "Write d"),
        ("yyyy-MM-dd HH:MM:ss", "Write m"),
        ("HH:mm:SS", "Write s"),
        *((sound, None) for sound in ("mm:ss", "yyyy-DDD", "yyyyMMddHHmmssSSS", "d H 'h' m", FULL)),
    ],
)
def test_letters_in_the_wrong_case(pattern, cure):
    message = outcome(DatePattern.refuse_slips, date_pattern(pattern))
    assert cure in message if cure else message is None


def test_formatting():
    pattern = "G y yy MM MMM MMMM d D E EEEE u a H k K h m s S SSSS z Z X '''o''c'"
    text = "AD 2021 21 01 Jan January 3 3 Sun Sunday 7 PM 13 13 1 1 4 5 6 0006 UTC +0000 Z 'o'c"
    assert format_date(utc("2021-01-03 13:04:05.006"), pattern) == text
    assert format_date(-1, FULL) == "1969-12-31 23:59:59.999"
    assert format_date(float("inf"), FULL) == "292278994-08-17 07:12:55.807"


def test_gregorian_dates_agree_with_python():
    draw = random.Random(1)
    for _ in range(500):
        milliseconds = draw.randint(utc("1583-01-01 00:00"), utc("9999-01-01 00:00"))
        text = format_date(milliseconds, FULL)
        assert utc(text) == parse_date(text, FULL) == milliseconds


def test_earlier_dates_are_julian():
    day = "yyyy-MM-dd"
    assert parse_date("1582-10-15", day) - parse_date("1582-10-04", day) == 86_400_000
    assert format_date(parse_date("1500-02-29", day), day) == "1500-02-29"
    assert format_date(parse_date("20", "yyyy"), "yyyy") == "0020"
    assert format_date(parse_date("1", "yyyy") - 1, "y G") == "1 BC"


def test_two_digit_years_lie_around_today():
    this_year = time.localtime().tm_year
    for year in (this_year - 79, this_year, this_year + 19):
        assert format_date(parse_date(f"{year % 100:02}", "yy"), "yyyy") == str(year)
    assert format_date(parse_date("5", "yy"), "yyyy") == "0005"


@pytest.mark.usefixtures("berlin")
def test_times_are_local():
    minute = "yyyy-MM-dd HH:mm"
    assert parse_date("2021-07-01 12:00", minute) == utc("2021-07-01 10:00")
    assert parse_date("2021-10-31 02:30", minute) == utc("2021-10-31 01:30")
    assert format_date(utc("2021-01-01 10:00"), "HH z Z X XXX") == "11 CET +0100 +01 +01:00"
    with pytest.raises(DataError, match="'Z' is left over"):
        parse_date("2021-07-01 12:00Z", minute)
    with pytest.raises(DataError, match="TZ"):
        parse_date("2021-03-28 02:30", minute)


def outcome(convert, value):
    try:
        return convert(value)
    except DataError as error:
        return str(error)


@pytest.mark.usefixtures("berlin")
@pytest.mark.parametrize("pattern", ["yyyy-MM-dd", "yyyy-MM-dd HH:mm", DEFAULT_DATE_PATTERN])
def test_the_short_cut_for_iso_dates_changes_nothing(pattern):
    quick, general = date_pattern(pattern), DatePattern(pattern)
    draw = random.Random(1)
    instants = [draw.uniform(-1, 1) * 10 ** draw.randint(0, 15) for _ in range(300)]
    texts = [general.format(instant) for instant in [*instants, float("inf")]]
    assert [quick.format(instant) for instant in [*instants, float("inf")]] == texts
    for odd in ("2021-02-30T00:00:00", "2021-03-28T02:30:00", "2021-01-01T24:00:00"):
        texts += [odd, odd[:10], odd[:16].replace("T", " ")]
    for text in texts:
        assert outcome(quick.parse, text) == outcome(general.parse, text)
