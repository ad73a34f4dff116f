"""One declaration per option: its keyword, flag, range, help and place in the option string."""

import dataclasses
import operator
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from wekalike.errors import OptionError
from wekalike.options.codecs import SWITCH, Codec

_BOUNDS = {
    "min": ("at least", operator.ge),
    "above": ("above", operator.gt),
    "max": ("at most", operator.le),
    "below": ("below", operator.lt),
}


@dataclass(frozen=True)
class Option:
    """Marks a scheme's field as an option: `size: Annotated[int, Option("-M", "...")] = 2`.

    The field's type decides how the value is read and printed: `bool` (a flag, off by default),
    `int`, `float`, `str`, a `Literal`, or a scheme class (a quoted specification). `T | None`
    is printed only when set, and `tuple[T, ...]` repeats the flag.
    """

    flag: str
    help: str
    _: KW_ONLY
    min: float | None = None
    max: float | None = None
    above: float | None = None
    below: float | None = None
    codec: Codec | None = None
    """Overrides the codec that the type implies."""
    shown: Callable[[Any], bool] | None = None
    """Given the scheme, says whether its option string has this option."""
    hide_default: bool = False
    """Leave the option out of the string while it has its default."""
    takes_tail: bool = False
    """The value is a scheme's name, and that scheme's options are the words behind `--`."""

    def bounds(self) -> str:
        """The accepted range in words, or ""."""
        return " and ".join(
            f"{words} {bound:.10g}"
            for name, (words, _) in _BOUNDS.items()
            if (bound := getattr(self, name)) is not None
        )

    def check_range(self, value: Any) -> None:
        for name, (_, holds) in _BOUNDS.items():
            bound = getattr(self, name)
            if bound is not None and not holds(value, bound):
                raise OptionError(f"it must be {self.bounds()}, not {value}")


@dataclass(frozen=True)
class BoundOption:
    """An `Option` together with the keyword, type and default of its field."""

    keyword: str
    option: Option
    codec: Codec
    value_type: Any
    repeats: bool
    optional: bool
    field: dataclasses.Field[Any]

    @property
    def flag(self) -> str:
        return self.option.flag

    @property
    def is_switch(self) -> bool:
        return self.codec is SWITCH

    @property
    def default(self) -> Any:
        """The default value, or `dataclasses.MISSING` if the option is required."""
        factory = self.field.default_factory
        return self.field.default if factory is dataclasses.MISSING else factory()

    def convert(self, value: Any) -> Any:
        """Check a value, and return it in its canonical Python form."""
        if value is None and self.optional:
            return None
        if not self.repeats:
            return self._convert_one(value)
        if not isinstance(value, tuple | list):
            raise OptionError(f"{value!r} is not a tuple or list")
        return tuple(map(self._convert_one, value))

    def words(self, scheme: object) -> list[str]:
        """This option's part of the scheme's option string, a tail aside."""
        value = getattr(scheme, self.keyword)
        if value is None or (self.option.hide_default and value == self.default):
            return []
        if self.option.shown is not None and not self.option.shown(scheme):
            return []
        if self.is_switch:
            return [self.flag] if value else []
        if self.option.takes_tail:
            return [self.flag, value.full_name()]
        texts = map(self.codec.text, value if self.repeats else [value])
        return [word for text in texts if text for word in (self.flag, text)]

    def _convert_one(self, value: Any) -> Any:
        value = self.codec.convert(value)
        self.option.check_range(value)
        return value


Seed = Annotated[int, Option("-S", "Seed of the random numbers.")]
Debug = Annotated[
    bool, Option("-output-debug-info", "Accepted for WEKA's scripts; it changes no result.")
]
SkipChecks = Annotated[
    bool,
    Option(
        "-do-not-check-capabilities",
        "Accept weights and a one-label class even if the scheme does not declare them.",
    ),
]
