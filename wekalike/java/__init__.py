"""What Java and WEKA do with random numbers, arithmetic, sorting and text."""
