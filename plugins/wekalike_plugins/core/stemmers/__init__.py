"""Ways to reduce a word to its stem."""
