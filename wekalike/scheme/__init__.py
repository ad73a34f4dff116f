"""The base of all schemes and of all stored records, and what a kind of scheme declares."""
