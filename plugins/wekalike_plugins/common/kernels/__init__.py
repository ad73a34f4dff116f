"""Kernel values for the learners that take a kernel."""
