"""A network in the XML interchange format BIF 0.3."""

from collections.abc import Sequence
from html import escape

from wekalike.plugin import Floats, Header
from wekalike.plugin.java import java_text, quote
from wekalike_plugins.classifiers.bayes._network.counts import Parents

_PROLOG = """<?xml version="1.0"?>
<!-- DTD for the XMLBIF 0.3 format -->
<!DOCTYPE BIF [
\t<!ELEMENT BIF ( NETWORK )*>
\t      <!ATTLIST BIF VERSION CDATA #REQUIRED>
\t<!ELEMENT NETWORK ( NAME, ( PROPERTY | VARIABLE | DEFINITION )* )>
\t<!ELEMENT NAME (#PCDATA)>
\t<!ELEMENT VARIABLE ( NAME, ( OUTCOME |  PROPERTY )* ) >
\t      <!ATTLIST VARIABLE TYPE (nature|decision|utility) "nature">
\t<!ELEMENT OUTCOME (#PCDATA)>
\t<!ELEMENT DEFINITION ( FOR | GIVEN | TABLE | PROPERTY )* >
\t<!ELEMENT FOR (#PCDATA)>
\t<!ELEMENT GIVEN (#PCDATA)>
\t<!ELEMENT TABLE (#PCDATA)>
\t<!ELEMENT PROPERTY (#PCDATA)>
]>

"""


def bif_text(header: Header, parents: Sequence[Parents], tables: Sequence[Floats]) -> str:
    """`tables` holds each node's probabilities."""
    lines = [_PROLOG, '<BIF VERSION="0.3">', "<NETWORK>", _element("NAME", header.relation)]
    for attribute in header.attributes:
        lines += ['<VARIABLE TYPE="nature">', _element("NAME", attribute.name)]
        lines += [*(_element("OUTCOME", label) for label in attribute.labels), "</VARIABLE>"]
    for name, given, table in zip(header.names, parents, tables, strict=True):
        lines += ["<DEFINITION>", _element("FOR", name)]
        lines += [*(_element("GIVEN", header.names[parent]) for parent in given), "<TABLE>"]
        lines += ["".join(f"{java_text(chance)} " for chance in row) for row in table.tolist()]
        lines += ["</TABLE>", "</DEFINITION>"]
    return "\n".join([*lines, "</NETWORK>", "</BIF>", ""])


def _element(tag: str, text: str) -> str:
    escaped = escape(quote(text)).replace("&#x27;", "&apos;")
    return f"<{tag}>{escaped}</{tag}>"
