"""Filters that choose or weight rows by their class."""
