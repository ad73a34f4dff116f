"""HTML, LaTeX and Markdown. Every text that comes in is escaped here, so names stay text."""
