"""What a scheme that changes the kind of class asks of its base."""

from wekalike.plugin import Handles, OptionError
from wekalike.plugin.ensembles import Wrapper


def require_base_class(scheme: Wrapper, kind: Handles) -> None:
    """`kind` is NUMERIC_CLASS or NOMINAL_CLASS."""
    if kind not in scheme.base.capabilities():
        what = "numbers" if kind == Handles.NUMERIC_CLASS else "labels"
        raise OptionError(
            f"{type(scheme).__name__} needs a base that predicts {what}; "
            f"{scheme.base.display_name()} does not."
        )


def with_class_kind(handles: Handles, kind: Handles) -> Handles:
    """The same attributes, for rows that all have a class of this kind."""
    return handles & ~(Handles.ANY_CLASS | Handles.ONE_LABEL_CLASS | Handles.UNLABELLED_ROWS) | kind
