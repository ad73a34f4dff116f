"""Attribute selection: the contracts of evaluators and searches, their command and report."""
