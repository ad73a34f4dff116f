"""Approximator's two recipes for making a student from a teacher."""
