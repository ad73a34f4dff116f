"""One module per parser; `tools.fuzz` says what each defines."""
