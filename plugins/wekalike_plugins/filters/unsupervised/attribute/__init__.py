"""Filters that change columns, and need no class."""
