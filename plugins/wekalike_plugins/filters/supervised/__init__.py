"""Filters that learn from the class."""
