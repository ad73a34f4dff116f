"""Parts of the evaluation harness that are chosen by name."""
