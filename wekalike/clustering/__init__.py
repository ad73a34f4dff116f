"""Clusterers: their base classes, their evaluation, and their command line."""
