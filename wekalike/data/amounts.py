"""Numbers with a currency, thousands separators or a percent sign."""

import functools
import re
from typing import NamedTuple

_CURRENCY = (
    r"[A-Z]{0,2}[$€£¥₹₩₽₺₪₫฿₦₱]|kr\.?|zł|Kč|Rs\.?|Fr\.|"
    "USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|NZD|INR|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|SGD|HKD|KRW"
)
_GROUP_MARKS = " '\N{RIGHT SINGLE QUOTATION MARK}\xa0\u202f"


class Amount(NamedTuple):
    value: float
    unit: str


def amount_in(text: str, decimal_mark: str) -> Amount | None:
    """Read `$1,200.50`, `1.200,50 €`, `(12.00)` as a debt, or `5%` as 0.05; else None."""
    match = _form(decimal_mark).fullmatch(text.strip().replace("\N{MINUS SIGN}", "-"))
    if match is None:
        return None
    signs = "".join(filter(None, match.group("sign", "inner_sign", "bracket", "last_sign")))
    units = list(filter(None, match.group("before", "inside", "after")))
    if len(signs) > 1 or len(units) > 1:
        return None
    unit = "".join(units)
    whole = "".join(filter(str.isdigit, match["whole"]))
    value = float(f"{whole}.{match['fraction'] or 0}{'e-2' * (unit == '%')}")
    return Amount(-value if signs in ("-", "(") else value, unit)


@functools.cache
def _form(decimal_mark: str) -> re.Pattern[str]:
    group = f"[{',' if decimal_mark == '.' else '.'}{_GROUP_MARKS}]"
    mark = re.escape(decimal_mark)
    # India groups by two above the thousands.
    whole = rf"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2,3}})*{group}[0-9]{{3}}|[0-9]+|(?={mark}[0-9])"
    form = (
        rf"(?P<sign>[-+])?(?:(?P<before>{_CURRENCY})\s*)?(?P<bracket>\()?(?P<inner_sign>[-+])?"
        rf"(?:(?P<inside>{_CURRENCY})\s*)?"
        rf"(?P<whole>{whole})(?:{mark}(?P<fraction>[0-9]*))?"
        rf"(?:\s*(?P<after>%|{_CURRENCY}))?(?(bracket)\))(?P<last_sign>-)?"
    )
    return re.compile(form)
