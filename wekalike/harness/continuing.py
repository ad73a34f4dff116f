"""`-l` with `-t`: learning more on top of a saved model."""

from wekalike.data import Dataset
from wekalike.errors import DataError, OptionError
from wekalike.learners.classifier import Fitted, UpdateableClassifier
from wekalike.options.words import OptionList
from wekalike.scheme.parsing import take_values
from wekalike.store import model_bytes


def update_model(fitted: Fitted, rows: Dataset) -> Fitted:
    if len(rows) and not len(rows.labelled()):
        name = fitted.header.class_attribute.name
        raise DataError(f"No row of -t has a value for {name!r}, so there is nothing to learn.")
    if isinstance(fitted.scheme, UpdateableClassifier):
        return fitted.update(rows)
    hint = " Or add rounds with -continue-iterating." if fitted.scheme.rounds_option else ""
    raise OptionError(
        f"{fitted.scheme.display_name()} cannot learn from further rows. Drop -l to train anew, "
        f"or drop -t to use the saved model.{hint}"
    )


def add_rounds(fitted: Fitted, rows: Dataset, scheme_words: list[str]) -> Fitted:
    """Train again for the saved rounds and the new ones together.

    That gives the model that carrying on would, and no model file has to hold its training rows.
    """
    saved, keyword = fitted.scheme, fitted.scheme.rounds_option
    if keyword is None:
        raise OptionError(f"{saved.display_name()} has no rounds to continue.")
    asked = type(saved).from_options(scheme_words)
    for changed in take_values(type(saved), OptionList(scheme_words)).keys() - {keyword, "resume"}:
        if getattr(asked, changed) != getattr(saved, changed):
            raise OptionError(f"-continue-iterating cannot change the model's option {changed}.")
    if model_bytes(saved.fit(rows)) != model_bytes(fitted):
        raise DataError("-continue-iterating needs the rows that the model was trained on as -t.")
    return saved.replace(**{keyword: getattr(saved, keyword) + getattr(asked, keyword)}).fit(rows)
