"""Learners that keep their training rows."""
