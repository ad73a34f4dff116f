"""Quinlan's M5 model trees, as M5P and M5Rules share them."""
