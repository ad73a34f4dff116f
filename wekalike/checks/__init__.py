"""The conformance checks that every scheme must pass, built-in or not."""
