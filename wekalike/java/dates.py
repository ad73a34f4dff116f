"""Dates in the patterns of Java's SimpleDateFormat."""

DEFAULT_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"


def format_date(milliseconds: float, pattern: str) -> str:
    raise NotImplementedError
