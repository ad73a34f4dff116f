"""What a scheme is: its options, its capabilities, its results, and how it is found."""
