"""Loading the model that `-l` names, for a run of any kind."""

from collections.abc import Sequence
from typing import TypeVar

from wekalike.errors import OptionError
from wekalike.harness.inputs import class_index
from wekalike.learners.learner import FittedScheme
from wekalike.scheme.base import Scheme
from wekalike.store import load_model

FittedT = TypeVar("FittedT", bound=FittedScheme)


def load_for_run(
    path: str,
    expected: type[FittedT],
    named: type[Scheme] | None,
    scheme_words: Sequence[str],
    class_word: str | None,
) -> FittedT:
    """Refuse a scheme, options or a class on the command line that the model would not obey."""
    fitted = load_model(path, expected)
    schemes: list[Scheme] = [fitted.scheme]
    if fitted.header.needs_encoding:  # The scheme that was asked for may have been wrapped.
        schemes += list(fitted.scheme.parts())[:1]
    if named is not None and not any(isinstance(scheme, named) for scheme in schemes):
        held = type(schemes[-1]).__name__
        raise OptionError(f"{path} holds a {held} model, not {named.__name__}.")
    if any(scheme_words):
        raise OptionError(f"A loaded model keeps its own options. Drop: {' '.join(scheme_words)}")
    header = fitted.header
    if class_word and class_index(header, class_word) != header.class_index:
        if header.class_index is None:
            raise OptionError("The model was fitted without a class. Drop -c.")
        raise OptionError(f"The model predicts {header.class_attribute.name!r}. Drop -c.")
    return fitted
