"""Distances between rows, and finding the nearest rows by them."""
