"""Searches that score each node by itself."""
