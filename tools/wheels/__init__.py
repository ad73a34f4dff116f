"""Builds a wheel of the last commit for a platform, and tries it there."""
