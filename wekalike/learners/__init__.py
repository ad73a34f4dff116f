"""The contracts of schemes that learn from data, and of what they learn."""
