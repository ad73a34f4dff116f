"""Declaring options, and reading and writing their words."""
