"""Least-squares regression with a choice of columns."""
