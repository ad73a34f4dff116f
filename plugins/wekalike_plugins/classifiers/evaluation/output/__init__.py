"""What the harness can print."""
