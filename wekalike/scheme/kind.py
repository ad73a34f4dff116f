"""What the command line, help, `port`, the checks and the tools ask of a kind of scheme."""

import importlib
import importlib.util
import pkgutil
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from wekalike.errors import OptionError
from wekalike.scheme.base import Scheme
from wekalike.scheme.names import owner_of, snake_case

if TYPE_CHECKING:
    from wekalike.checks.check import Check

_PACKAGE = "wekalike.kinds"
_BY_BASE: dict[type, "SchemeKind"] = {}


class SchemeKind:
    """A kind of scheme, such as classifiers or tokenizers. Defining a subclass registers it.

    A built-in kind is the module of `wekalike.kinds` that is named after its base class. The
    defaults suit a part, which other schemes hold as an option and which cannot be run.
    """

    base: ClassVar[type[Scheme]] = Scheme
    """The class that every scheme of this kind derives from."""
    namespace: ClassVar[str | None] = None
    """The module of `wekalike` from which Python imports these schemes by name."""

    def __init_subclass__(cls) -> None:
        if "base" in vars(cls):
            _BY_BASE[cls.base] = cls()

    @property
    def is_runnable(self) -> bool:
        return type(self).run is not SchemeKind.run

    def general_options(self) -> type[Scheme] | None:
        """The options that the command line takes besides the scheme's own."""
        return None

    def run(self, scheme: Any, words: list[str]) -> None:
        """Carry out `wekalike NAME words...` for the scheme class of that name."""
        raise _not_runnable(scheme)

    def as_python(self, scheme: Any, words: list[str]) -> str | None:
        """Check the words of a run without opening a file; return Python that does the same."""
        from wekalike.options.words import OptionList
        from wekalike.scheme.parsing import take_values

        if not self.is_runnable:
            raise _not_runnable(scheme)
        options = OptionList(words)
        if general := self.general_options():
            take_values(general, options)
        scheme.from_options(options.remaining())
        return None

    def checks(self) -> Sequence["Check"]:
        """The conformance checks, besides that of the option string."""
        return ()

    def subjects(self, scheme: Any) -> Sequence[Any]:
        """What each check is run on."""
        return [scheme]

    def behave_alike(self, ours: Any, theirs: Any) -> bool:
        """Whether two schemes with the same option string give the same results."""
        return True


def kind_of(scheme: type[Scheme]) -> SchemeKind:
    """The kind of the nearest base that has one. Only that kind's module is imported."""
    for base in scheme.__mro__:
        module = f"{_PACKAGE}.{snake_case(base.__name__)}"
        if (
            base not in _BY_BASE
            and owner_of(base) == "wekalike"
            and importlib.util.find_spec(module)
        ):
            importlib.import_module(module)
        if base in _BY_BASE:
            return _BY_BASE[base]
    return SchemeKind()


def built_in_kinds() -> list[SchemeKind]:
    """The kinds of `wekalike.kinds`, by the name of their base class."""
    for module in pkgutil.iter_modules(importlib.import_module(_PACKAGE).__path__):
        importlib.import_module(f"{_PACKAGE}.{module.name}")
    kinds = (kind for base, kind in _BY_BASE.items() if owner_of(base) == "wekalike")
    return sorted(kinds, key=lambda kind: kind.base.__name__)


def _not_runnable(scheme: type[Scheme]) -> OptionError:
    return OptionError(
        f"{scheme.__name__} cannot be run on its own. It is a part, which another scheme takes "
        "as the value of an option."
    )
