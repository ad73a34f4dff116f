"""Filters that choose rows or change their form, and need no class."""
