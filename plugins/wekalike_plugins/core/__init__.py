"""Converters, and the parts that other schemes are configured with."""
