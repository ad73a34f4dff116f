"""HTML for notebooks. Every text that comes in is escaped here, so names stay text."""

from wekalike.markup.blocks import caption, model_html, preformatted, table

__all__ = ["caption", "model_html", "preformatted", "table"]
