"""From the objects that WEKA saved to a fitted scheme, by the converter beside each scheme.

The converter of the scheme in `j48.py` is the function `convert(saved, header)` of the module
`_j48_from_java.py` in the same folder. It returns the fitted scheme, and must run no kernel, since
the result is validated only afterwards. `header` is None if the file has none.
A module's `scheme_of(saved)`, if it has one, gives the options alone, also of an untrained object.
"""

import gc
import importlib
import importlib.util
from types import ModuleType
from typing import Any

from wekalike.data import Header
from wekalike.discovery.registry import find
from wekalike.errors import LimitError, ModelFileError, OptionError
from wekalike.learners.classifier import Classifier, Fitted
from wekalike.scheme.base import Scheme
from wekalike.scheme.names import BUILT_IN_PACKAGE, owner_of
from wekalike.store.encoding import encode
from wekalike.store.java.instances import header_of
from wekalike.store.java.stream import JavaObject, read_objects

_COMMON_FIELDS = {
    "debug": "m_Debug",
    "skip_checks": "m_DoNotCheckCapabilities",
    "decimal_places": "m_numDecimalPlaces",
    "batch_size": "m_BatchSize",
}


def convert_stream(content: bytes) -> tuple[Any, list[bytes | memoryview]]:
    """A model, which a header may follow, encoded as in one of our own files."""
    collects = gc.isenabled()
    gc.disable()  # It would scan the parser's millions of objects again and again, and free none.
    try:
        saved, *rest = read_objects(content)
        has_header = rest and isinstance(rest[0], JavaObject) and "m_Attributes" in rest[0]
        return encode(converted(saved, header_of(rest[0]) if has_header else None))
    except (ModelFileError, LimitError, MemoryError):
        raise
    except Exception as error:  # Whatever a cut-off or forged file trips, the user gets one line.
        cause = str(error) or type(error).__name__
        raise ModelFileError(f"This file of Java's is cut off, or is no model: {cause}") from None
    finally:
        if collects:
            gc.enable()


def converted(saved: JavaObject, header: Header | None) -> Any:
    """Convert a classifier, a filter or a part that WEKA saved, such as an ensemble's member."""
    try:
        return _converter(saved).convert(saved, header)
    except OptionError as error:
        raise saved.not_covered(f"with these options ({str(error).rstrip('.')})") from None


def converted_members(members: list[JavaObject], header: Header | None) -> tuple[Fitted, ...]:
    """Convert an ensemble's members. Those that store no header get the first member's."""
    first = converted(members[0], header)
    return first, *(converted(member, first.header) for member in members[1:])


def base_scheme(untrained: JavaObject, trained: Classifier) -> Classifier:
    """An ensemble's base scheme: a trained member's scheme, with the original seeds put back."""
    if scheme_of := getattr(_converter(untrained), "scheme_of", None):
        base: Classifier = scheme_of(untrained)
        return base
    own = vars(trained)
    changes: dict[str, Any] = {}
    if "seed" in own and "m_Seed" in untrained:
        changes["seed"] = untrained["m_Seed"]
    if "base" in own:
        changes["base"] = base_scheme(untrained["m_Classifier"], own["base"])
    if "members" in own:
        changes["members"] = tuple(map(base_scheme, untrained["m_Classifiers"], own["members"]))
    return trained.replace(**changes)


def options_of(saved: JavaObject, **fields: str) -> dict[str, Any]:
    """A classifier's options by keyword. `fields` maps each keyword to its saved Java field.

    The options that all classifiers have are read too.

    A field that this version of WEKA lacks leaves its option at the default.
    """
    named = (_COMMON_FIELDS | fields).items()
    return {keyword: saved[field] for keyword, field in named if field in saved}


def required_header(saved: JavaObject, header: Header | None) -> Header:
    """Return the file's header for a model that stores none. Raise if the file has none either."""
    if header is None:
        raise saved.not_covered("from a file that has no header behind the model")
    return header


def _converter(saved: JavaObject) -> ModuleType:
    try:
        scheme = find(saved.name, Scheme) if saved.name.startswith("weka.") else None
    except OptionError:
        scheme = None
    if scheme and owner_of(scheme) == BUILT_IN_PACKAGE and scheme.full_name() == saved.name:
        package, _, module = scheme.__module__.rpartition(".")
        if importlib.util.find_spec(converter := f"{package}._{module}_from_java"):
            return importlib.import_module(converter)
    raise saved.not_covered("as WEKA saved it")
