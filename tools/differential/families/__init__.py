"""Generators of random options, a module per family of schemes."""
