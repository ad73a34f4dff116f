"""Ways to find the training rows nearest to another."""
