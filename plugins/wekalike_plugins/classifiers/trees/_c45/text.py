"""How C4.5's thresholds and leaves read."""

from wekalike.plugin import clearly_greater, java_text, num, round_half_up


def threshold_text(threshold: float, *, in_full: bool) -> str:
    """WEKA prints all digits if, and only if, labels are split two ways."""
    return java_text(threshold) if in_full else num(threshold, 6)


def leaf_text(label: str, weight: float, errors: float) -> str:
    if clearly_greater(errors, 0):
        return f"{label} ({_rounded(weight)}/{_rounded(errors)})"
    return f"{label} ({_rounded(weight)})"


def _rounded(weight: float) -> str:
    return java_text(round_half_up(weight * 100) / 100)
