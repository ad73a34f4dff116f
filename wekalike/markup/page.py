"""A whole HTML page that needs no other file, and may load and run nothing."""

from html import escape

from wekalike.terminal import printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;
  max-width: 70rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem } h2 { font-size: 1.15rem; margin-top: 2.2rem }
section { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin-bottom: 1rem }
th, td { padding: .25rem .5rem; text-align: right; white-space: nowrap;
  border-bottom: 1px solid #e4e4e4 }
th:first-child, .prose td { text-align: left } .prose td { white-space: normal }
thead th { border-bottom: 2px solid #888 } tfoot tr:first-child > * { border-top: 2px solid #888 }
small { color: #555 } .mark { display: inline-block; width: .7em }
.better { background: #dcebf7 } .worse { background: #fde6cf }
figure { margin: 0 0 1rem; max-width: 100% } figure svg { max-width: 100%; height: auto }
figcaption { font-weight: 600; width: 0; min-width: 100% }
.gallery { display: flex; flex-wrap: wrap; gap: 0 2rem }
"""


def page(title: str, *parts: str) -> str:
    """The title is text, and the parts are HTML."""
    heading = escape(printable(title))
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{heading}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{heading}</h1>\n"
        + "".join(f"{part}\n" for part in parts)
        + "</body>\n</html>\n"
    )


def section(title: str, content: str) -> str:
    return f"<section><h2>{escape(title)}</h2>\n{content}</section>\n"


def paragraph(text: str) -> str:
    return f"<p>{escape(printable(text))}</p>"
