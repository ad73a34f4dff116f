"""The formats of `-classifications`."""
