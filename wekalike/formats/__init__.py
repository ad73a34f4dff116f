"""Data files, in and out."""
