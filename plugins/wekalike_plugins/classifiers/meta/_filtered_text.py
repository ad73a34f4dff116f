"""The text of a model that was trained on filtered data."""

from wekalike.plugin import Header
from wekalike.plugin.data import header_text


def filtered_text(base_spec: str, filter_spec: str, header: Header, base_text: str) -> str:
    """Both specifications are those after training, and `header` is the filtered one."""
    return (
        f"FilteredClassifier using {base_spec} on data filtered through {filter_spec}\n\n"
        f"Filtered Header\n{header_text(header)}\n\nClassifier Model\n{base_text}"
    )
