"""Filters that need no class."""
