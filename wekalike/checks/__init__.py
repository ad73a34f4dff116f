"""The conformance checks that every scheme must pass, built-in or not."""

from wekalike.checks.runner import Outcome, Report, Status, check_scheme

__all__ = ["Outcome", "Report", "Status", "check_scheme"]
