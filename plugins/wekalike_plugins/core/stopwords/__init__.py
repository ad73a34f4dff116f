"""Lists of words to ignore."""
