"""Ways to cut a text into words."""
