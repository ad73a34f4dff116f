"""Kernel functions for support vector machines."""
