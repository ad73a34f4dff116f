"""Arithmetic on many rows at once, a row to each vector lane, so that sums keep their order."""
