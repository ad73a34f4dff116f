"""Filters, which turn one data set into another."""
