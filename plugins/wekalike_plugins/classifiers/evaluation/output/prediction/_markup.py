"""Users' text inside HTML and XML."""

from html import escape


def as_text(text: str) -> str:
    # Apostrophes stay, as in WEKA; attribute values are always in double quotes.
    return escape(text, quote=False).replace('"', "&quot;")
