"""Schemes built from other schemes."""
