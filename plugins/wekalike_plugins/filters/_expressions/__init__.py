"""The language of the expression filters. It is parsed here, and never run as Python."""
